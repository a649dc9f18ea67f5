import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, rmSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { checkOutput } from "../../generator/output/check.js";
import { writeOutput } from "../../generator/output/write.js";
import { packagePath } from "../../generator/package-root.js";
import { contents, put, scratch } from "./support/folders.js";

const filesOf = (files) => new Map(Object.entries(files));
const payload = (folder) => contents(folder, (path) => path.startsWith(".extgen"));
const check = (folder, files, local = []) =>
  checkOutput(folder, filesOf(files), [".extgen", ...local], new Reporter());

async function write(folder, files, group = "derived") {
  const reporter = new Reporter();
  const result = await writeOutput(folder, { [group]: filesOf(files) }, reporter);
  return result ?? reporter.diagnostics.map(({ code }) => code);
}

function writeInChild(folder, files, fatalRename = 0) {
  const args = [
    "--import",
    "tsx",
    "test/cli/support/dying-writer.ts",
    folder,
    JSON.stringify(files),
    `${fatalRename}`,
  ];
  return once(spawn(process.execPath, args, { cwd: packagePath(), stdio: "inherit" }), "exit");
}

describe("the writer", () => {
  test("touches only what changed, and removes what is no longer generated", async () => {
    const folder = scratch();
    await write(folder, { "a/same.ts": "1", "a/edited.ts": "1", "b/c/gone.ts": "1" });
    const { ino } = statSync(join(folder, "a/same.ts"));
    const next = { "a/same.ts": "1", "a/edited.ts": "2", "new.ts": "é" };
    expect(await write(folder, next)).toEqual({ written: 2, removed: 1 });
    expect(payload(folder)).toEqual(next);
    expect(statSync(join(folder, "a/same.ts")).ino).toBe(ino);
    expect(existsSync(join(folder, "b"))).toBe(false);
    expect(await write(folder, next)).toEqual({ written: 0, removed: 0 });
  });

  test("leaves a user's files, and the folders that hold them", async () => {
    const folder = scratch({ "a/mine.txt": "mine" });
    await write(folder, { "a/generated.ts": "1" });
    await write(folder, {});
    expect(payload(folder)).toEqual({ "a/mine.txt": "mine" });
  });

  test.each([
    ["a file", { "b/x.ts": "mine" }],
    ["a file where a folder goes", { b: "mine" }],
    ["a folder where a file goes", { "b/x.ts/inner": "mine" }],
  ])("changes nothing when a user has %s in the way", async (_, mine) => {
    const folder = scratch();
    await write(folder, { "a.ts": "1", "gone.ts": "1" });
    put(folder, mine);
    const before = contents(folder);
    expect(await write(folder, { "a.ts": "2", "b/x.ts": "2" })).toEqual(["output-not-ours"]);
    expect(contents(folder)).toEqual(before);
  });

  test("no longer owns a path once it has stopped generating it", async () => {
    const folder = scratch();
    await write(folder, { "a.ts": "1" });
    await write(folder, {});
    put(folder, { "a.ts": "mine" });
    expect(await write(folder, {})).toEqual({ written: 0, removed: 0 });
    expect(await write(folder, { "a.ts": "1" })).toEqual(["output-not-ours"]);
  });

  test.each(["../x", "/x", "a/../../x", "a//x", "a\\..\\x", "c:x", "a\0", ""])(
    "refuses the path %j",
    async (path) => {
      const root = scratch();
      expect(await write(join(root, "out"), { "a.ts": "1", [path]: "1" })).toEqual(["output-path-unsafe"]);
      expect(contents(root)).toEqual({});
    },
  );

  test("deletes nothing outside on the word of a manifest", async () => {
    const manifest = JSON.stringify({ formatVersion: 1, files: ["../mine.txt"] });
    const root = scratch({ "mine.txt": "mine", "out/.extgen-manifest.json": manifest });
    expect(await write(join(root, "out"), {})).toEqual(["output-path-unsafe"]);
    expect(contents(root)["mine.txt"]).toBe("mine");
  });

  test.each([
    ["sdk", "elsewhere"],
    ["sdk/a.ts", "elsewhere/a.ts"],
    [".extgen", "elsewhere"],
    [".extgen-manifest.json", "elsewhere/a.ts"],
  ])("does not follow a link at %s", async (link, target) => {
    const root = scratch({ "elsewhere/a.ts": "mine", "elsewhere/staging/b": "mine" });
    const out = join(root, "out");
    await write(out, { "sdk/a.ts": "1" });
    rmSync(join(out, link), { recursive: true });
    symlinkSync(join(root, target), join(out, link));
    expect(await write(out, { "sdk/a.ts": "2" })).toEqual(["output-through-link"]);
    await write(out, {});
    expect(contents(join(root, "elsewhere"))).toEqual({ "a.ts": "mine", "staging/b": "mine" });
  });

  test("accepts an output folder that is itself a link", async () => {
    const root = scratch();
    mkdirSync(join(root, "real"));
    symlinkSync(join(root, "real"), join(root, "out"));
    await write(join(root, "out"), { "a.ts": "1" });
    expect(payload(join(root, "real"))).toEqual({ "a.ts": "1" });
  });

  test.each([
    ["{", "stored-file-broken"],
    ['{"formatVersion":1,"files":[1]}', "stored-file-broken"],
    ['{"formatVersion":2}', "stored-file-newer"],
  ])("stops at the manifest %s", async (manifest, code) => {
    const folder = scratch({ ".extgen-manifest.json": manifest });
    expect(await write(folder, { "a.ts": "1" })).toEqual([code]);
    expect(payload(folder)).toEqual({});
  });

  test("keeps the old output whole when the system refuses a later file", async () => {
    const folder = scratch();
    await write(folder, { "a.ts": "1", "gone.ts": "1" });
    const before = contents(folder);
    await expect(write(folder, { "a.ts": "2", [`new/${"x".repeat(300)}.ts`]: "2" })).rejects.toThrow(
      "ENAMETOOLONG",
    );
    expect(contents(folder)).toEqual(before);
  });

  test("replaces one group and leaves the others", async () => {
    const folder = scratch();
    await write(folder, { "a.ts": "1" });
    await write(folder, { "old.ts": "1" }, "copies");
    await write(folder, { "copy.ts": "1" }, "copies");
    expect(payload(folder)).toEqual({ "a.ts": "1", "copy.ts": "1" });
  });

  test("makes a command executable", async () => {
    const folder = scratch();
    await write(folder, { "run.js": "#!/usr/bin/env node\n", "other.js": "" });
    expect(["run.js", "other.js"].map((file) => statSync(join(folder, file)).mode & 0o100)).toEqual([
      0o100, 0,
    ]);
  });

  test.each([1, 3, 5])("mends a run that was killed before its rename number %i", async (rename) => {
    const folder = scratch();
    await write(folder, { "a.ts": "1", "gone.ts": "1" });
    const killed = { "half.ts": "2", "a.ts": "2", "b.ts": "2" };
    expect(await writeInChild(folder, killed, rename)).toEqual([null, "SIGKILL"]);
    // Ages the dead run's lock, where a user would wait a few seconds.
    utimesSync(join(folder, ".extgen/lock"), 0, 0);
    const next = { "a.ts": "3", "b.ts": "3" };
    await write(folder, next);
    expect(check(folder, next)).toEqual([]);
    expect(contents(join(folder, ".extgen"))).toEqual({});
  });

  test("lets several processes write at once, and ends with the whole output of one", async () => {
    const folder = scratch();
    const versions = ["a", "b", "c"].map((name) =>
      Object.fromEntries(
        Array.from({ length: 200 }, (_, index) => [`${index % 2 ? name : "all"}/${index}`, name]),
      ),
    );
    const exits = await Promise.all(versions.map((files) => writeInChild(folder, files)));
    expect(exits.map(([code]) => code)).toEqual([0, 0, 0]);
    expect(versions.filter((files) => check(folder, files).length === 0)).toHaveLength(1);
  });
});

test("the check finds stale, missing and stray files, and passes over local ones", async () => {
  const folder = scratch();
  const files = { "fine.ts": "1", "stale.ts": "1", "missing.ts": "1" };
  await write(folder, files);
  put(folder, { "sdk/node_modules/x/y.js": "", "sdk/dist/x.js": "", "sdk/x.tgz": "" });
  expect(check(folder, files, ["sdk/dist"])).toEqual([]);
  put(folder, { "stale.ts": "2", "sdk/src/dist/stray.ts": "" });
  rmSync(join(folder, "missing.ts"));
  expect(check(folder, files, ["sdk/dist"])).toEqual([
    { kind: "stale", path: "stale.ts" },
    { kind: "missing", path: "missing.ts" },
    { kind: "stray", path: "sdk/src/dist/stray.ts" },
  ]);
});
