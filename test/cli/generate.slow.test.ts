import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { json } from "../support/spec-text.js";
import { packagePath } from "../../generator/package-root.js";
import { extgen, notes } from "./support/extgen.js";
import { contents, put, read, scratch } from "./support/folders.js";

const own = ["generate", "notes.md", "--out", "out"];
const stackFrame = /^\s+at /m;

describe("usage", () => {
  test("--version and --help exit with 0", async () => {
    const { version } = JSON.parse(read(packagePath("package.json")));
    expect(await extgen(scratch(), ["--version"])).toMatchObject({ status: 0, stdout: `${version}\n` });
    const help = await extgen(scratch(), ["generate", "--help"]);
    expect(help).toMatchObject({ status: 0, stdout: expect.stringContaining("--check") });
  });

  test.each([
    [[], "Usage"],
    [["generat"], "generate"],
    [["generate", "--nope"], "--nope"],
    [["generate", "notes.md"], "--out"],
    [["generate", "--name", "x"], "go with one spec"],
    [["generate", "--spec", "openai"], "NAME=FILE"],
    [["generate", "--spec", "nobody=notes.md"], "spec-unknown"],
    [["generate", "absent.md", "--out", "out"], "absent.md"],
    [["generate", "notes.md", "notes.md", "--out", "out"], "another spec has that name"],
    [["generate", "notes.md", "--out", "notes.md"], "notes.md"],
    [[...own, "--name", "server"], "spec-name-invalid"],
    [[...own, "--name", "../x"], "spec-name-invalid"],
    [[...own, "--supplement", "absent.md"], "absent.md"],
  ])("%j exits with 2 and writes nothing", async (args, hint) => {
    const folder = scratch({ "notes.md": notes });
    const { status, stderr } = await extgen(folder, args);
    expect(stderr).toContain(hint);
    expect(stderr).not.toMatch(stackFrame);
    expect(stderr).not.toContain("internal-error");
    expect(status).toBe(2);
    expect(Object.keys(contents(folder))).toEqual(["notes.md"]);
  });

  test("NO_COLOR wins over FORCE_COLOR", async () => {
    const args = ["generate", "absent.md", "--out", "out"];
    expect((await extgen(scratch(), args, { FORCE_COLOR: "1" })).stderr).toContain("\x1b[");
    expect((await extgen(scratch(), args, { FORCE_COLOR: "1", NO_COLOR: "1" })).stderr).not.toContain("\x1b");
  });
});

describe("a user's own spec", () => {
  test("is named after its file, and keeps its comments", async () => {
    const folder = scratch({ "my docs/Café Notes.md": notes });
    expect(await extgen(folder, ["generate", "my docs/Café Notes.md", "--out", "ö ut"])).toMatchObject({
      status: 0,
    });
    const { exports } = JSON.parse(read(folder, "ö ut/sdk/package.json"));
    expect(exports).toHaveProperty(["./cafe-notes", "default"], "./dist/cafe-notes/index.js");
    expect(Object.values(contents(join(folder, "ö ut/sdk/src/cafe-notes"))).join()).toContain("marmalade");
    expect(JSON.stringify(contents(join(folder, "ö ut")))).not.toMatch(/openai|openwork|chatgpt/i);
  });

  test("--check passes without the ignored files, lists each difference, and writes nothing", async () => {
    const folder = scratch({ "notes.md": notes });
    await extgen(folder, own);
    for (const path of [".extgen", "sdk/src/runtime"]) rmSync(join(folder, "out", path), { recursive: true });
    expect(await extgen(folder, [...own, "--check"])).toMatchObject({ status: 0 });

    put(folder, { "out/sdk/README.md": "edited", "out/sdk/src/notes/extra.ts": "" });
    rmSync(join(folder, "out/sdk/schemas/notes.json"));
    const before = contents(folder);
    const { status, stdout } = await extgen(folder, [...own, "--check"]);
    expect(stdout).toMatch(/stale +out\/sdk\/README.md/);
    expect(stdout).toMatch(/missing +out\/sdk\/schemas\/notes.json/);
    expect(stdout).toMatch(/stray +out\/sdk\/src\/notes\/extra.ts/);
    expect(status).toBe(1);
    expect(contents(folder)).toEqual(before);
  });

  test("a warning still generates, and fails --check", async () => {
    const folder = scratch({ "notes.md": `${notes}\n## Odd\n\nSee \`acme/unplaced\`.\n` });
    expect(await extgen(folder, own)).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("warning"),
    });
    expect(await extgen(folder, [...own, "--check"])).toMatchObject({ status: 1 });
  });

  test("a document with nothing to generate from is a warning", async () => {
    const { stderr } = await extgen(scratch({ "notes.md": "# Notes\n\nJust prose.\n" }), own);
    expect(stderr).toContain("warning nothing-found");
  });

  test("errors come together, and leave the old output whole", async () => {
    const folder = scratch({ "notes.md": notes });
    await extgen(folder, own);
    const before = contents(join(folder, "out"));
    const directives = ["acme/absent", "acme/lost"].map((operation) =>
      json({ operation, name: "gone" + operation[5] }),
    );
    put(folder, { "more.md": `# More\n${directives.join("")}` });
    const { status, stderr } = await extgen(folder, [...own, "--supplement", "more.md"]);
    expect(stderr).toMatch(/more\.md:\d+:\d+: error.*absent[\s\S]*more\.md:\d+:\d+: error.*lost/);
    expect(status).toBe(2);
    expect(contents(join(folder, "out"))).toEqual(before);
  });

  test("a new name removes the files of the old one", async () => {
    const folder = scratch({ "notes.md": notes });
    await extgen(folder, own);
    await extgen(folder, [...own, "--name", "memo"]);
    expect(["notes", "memo"].map((name) => existsSync(join(folder, "out/sdk/src", name)))).toEqual([
      false,
      true,
    ]);
  });

  test("`statements` lists what a supplement can cite", async () => {
    const { stdout } = await extgen(scratch({ "notes.md": notes }), ["statements", "notes.md"]);
    expect(stdout).toMatch(/^\S+@\w+\tmust\tHosts MUST keep at most 12 /m);
  });
});
