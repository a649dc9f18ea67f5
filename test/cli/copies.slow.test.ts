import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { behaviourCopies } from "../../generator/output/copies.js";
import { withCopyHeader } from "../../generator/output/copy-header.js";
import { writeOutput } from "../../generator/output/write.js";
import { extgen, notes } from "./support/extgen.js";
import { contents, put, read, scratch } from "./support/folders.js";

async function copy(folder, files) {
  const reporter = new Reporter();
  const copies = new Map(
    Object.entries(files).map(([path, text]) => [path, withCopyHeader(text, `templates/${path}`)]),
  );
  await writeOutput(folder, { copies }, reporter);
  return reporter.diagnostics.map(({ code }) => code);
}

async function edited(edit) {
  const folder = scratch();
  await copy(folder, { "a.ts": "one();\n" });
  put(folder, { "a.ts": edit(read(join(folder, "a.ts"))) });
  return folder;
}

describe("a copied module", () => {
  test("names its original on its first line", () => {
    expect(behaviourCopies([]).get("sdk/src/runtime/issue.ts")).toMatch(
      /^\/\/ .* templates\/sdk\/runtime\/issue\.ts\./,
    );
  });

  test.each([[{ "a.ts": "one();\n" }], [{ "a.ts": "two();\n" }], [{}]])(
    "keeps an edit against %j",
    async (next) => {
      const folder = await edited((text) => `${text}mine();\n`);
      expect(await copy(folder, next)).toEqual(["copy-edited"]);
      expect(read(join(folder, "a.ts"))).toContain("mine()");
      rmSync(join(folder, "a.ts"));
      expect(await copy(folder, next)).toEqual([]);
    },
  );

  test("is written again once the original has the edit", async () => {
    expect(await copy(await edited((text) => `${text}mine();\n`), { "a.ts": "one();\nmine();\n" })).toEqual(
      [],
    );
  });

  test("follows its original when only its line endings have changed", async () => {
    const folder = await edited((text) => text.replaceAll("\n", "\r\n"));
    expect(await copy(folder, { "a.ts": "two();\n" })).toEqual([]);
    expect(read(join(folder, "a.ts"))).toContain("two()");
  });
});

test("a spec of one's own is not generated over the bundled ones", async () => {
  const folder = scratch({ "new.md": notes });
  await extgen(folder, ["generate", "--out", "generated"]);
  const before = contents(folder);
  const result = await extgen(folder, ["generate", "new.md", "--out", "generated"]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("spec:update") });
  expect(contents(folder)).toEqual(before);
});
