import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { maxDocumentBytes } from "../../generator/markdown/limits.js";
import { readSource } from "../../generator/markdown/read-source.js";
import { parse, readProse } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "extgen-é "));
afterAll(() => rmSync(folder, { recursive: true }));

function read(file) {
  const reporter = new Reporter();
  return readSource(file, reporter)?.text ?? reporter.diagnostics.map(({ message }) => message).join();
}

function saved(bytes) {
  const file = join(folder, "ma spéc.md");
  writeFileSync(file, bytes);
  return file;
}

describe("readSource", () => {
  it("reads a path with spaces and accents, and drops the byte order mark", () => {
    expect(read(saved("\uFEFF# Thé"))).toBe("# Thé");
  });

  it.each([
    ["an empty file", "", "is empty"],
    ["a blank file", "\uFEFF \n", "is empty"],
    ["a binary file", Buffer.from([0x50, 0x4b, 3, 4, 0, 0]), "is not UTF-8"],
    ["UTF-16", Buffer.from("\uFEFF# A", "utf16le"), "UTF-16"],
    ["Latin-1", Buffer.from("# Thé noir", "latin1"), "is not UTF-8"],
  ])("names the cause for %s", (_, bytes, cause) => {
    expect(read(saved(bytes))).toContain(cause);
  });

  it("names the cause for a missing file, a folder and a file past the limit", () => {
    expect(read(join(folder, "none.md"))).toContain("no such file");
    expect(read(folder)).toContain("directory");
    const file = saved("");
    truncateSync(file, 4 * maxDocumentBytes);
    expect(read(file)).toContain("larger than 16 MiB");
  });
});

describe("broken markdown", () => {
  it.each([
    ["never-closed:3", "# A\n\n```ts\ntype A = 1;"],
    ["never-closed:2", "# A\n<!-- hidden\n\nHosts MUST wait."],
    ["fence-cut-short:2", "# A\n- ```ts\ntype A = 1;\n\nMore."],
    ["merge-conflict:2", "# A\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> theirs"],
    ["unread-html:2", "# A\n<table>\n<tr><td>Supported</td></tr>\n</table>"],
    ["broken-table:2", "# A\n| a | b |\n| --- |\n| x | Supported |"],
  ])("reports %s", (problem, text) => {
    expect(readProse(text).problems).toEqual([problem]);
  });

  it("reads lists nested up to the limit", () => {
    const list = Array.from(
      { length: 32 },
      (_, depth) => `${"  ".repeat(depth)}- Level ${depth} holds.`,
    ).join("\n");
    expect(readProse(list).statements).toHaveLength(32);
  });

  it.each([
    ["nests lists", Array.from({ length: 1_000 }, (_, depth) => `${"  ".repeat(depth)}- a`).join("\n")],
    ["nests lists", `${">".repeat(50_000)} a`],
    ["nests lists", `${"- ".repeat(20_000)}a`],
    ["1,000 markup characters", "*a [".repeat(10_000)],
    ["2,000,000 characters", "a ".repeat(5_000_000)],
    ["10,000 list items", "- a\n  - b\n".repeat(6_000)],
    ["40,000 lines", `- a\n${"  - b\n".repeat(100_000)}`],
  ])("refuses what is past a limit: %s", (limit, text) => {
    expect(parse(text).reporter.diagnostics).toMatchObject([{ message: expect.stringContaining(limit) }]);
  });

  it("counts no markup characters in code", () => {
    expect(readProse(`# A\n\`\`\`json\n${"[".repeat(5_000)}\n\`\`\``).problems).toEqual([]);
  });
});
