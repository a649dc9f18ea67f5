import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { loadOwnSpec } from "../../generator/spec/load.js";
import { fenced, json, ts } from "../support/spec-text.js";
import { extgen } from "./support/extgen.js";
import { put, read, scratch } from "./support/folders.js";

const call = { jsonrpc: "2.0", id: 1, method: "notes/add", params: { note: { text: "Tea", tag: "red" } } };
const parts = {
  "README.md": "# Notes\n\nThis extension keeps notes.\n",
  "methods.md": `# Methods\n\n## notes/add (Client → Server)\n${ts("/** `notes/add` params. */\ninterface AddParams { note: Note }")}${json(call)}`,
  "types.md": `## Notes and tags\n${ts("interface Note { text: string; tag?: Tag }")}`,
  "schema.ts": 'export type Tag = "red" | "blue";\n',
};
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));

function load(files, paths, options) {
  const root = scratch(files);
  const reporter = new Reporter();
  const spec = loadOwnSpec(
    paths.map((path) => join(root, path)),
    reporter,
    options,
  );
  const declared = spec?.model.types.filter(({ origin }) => origin === "declared").map(({ name }) => name);
  return { model: spec?.model, declared: declared?.sort(), diagnostics: reporter.diagnostics };
}

describe("one spec", () => {
  test("is a folder, named after it, with its front page first", () => {
    const { model, declared, diagnostics } = load(inFolder("My Notes", parts), ["My Notes"]);
    expect(diagnostics).toEqual([]);
    expect(declared).toEqual(["AddParams", "Note", "Tag"]);
    expect(model).toMatchObject({
      name: "my-notes",
      title: "Notes",
      operations: [{ method: "notes/add", sender: "host" }],
    });
    expect(model.sections.filter(({ parent }) => !parent).map(({ title }) => title)).toEqual([
      "Methods",
      "Notes and tags",
    ]);
  });

  test("is several files, in any order", () => {
    expect(load(parts, ["schema.ts", "types.md", "methods.md", "types.md"], { name: "notes" })).toMatchObject(
      {
        declared: ["AddParams", "Note", "Tag"],
        diagnostics: [],
      },
    );
  });

  test("leaves out what else a repository holds, and takes the folder's supplements", () => {
    const stray = ts("interface Stray { id: string }");
    const { model, declared } = load(
      inFolder("notes", {
        ...parts,
        "CHANGELOG.md": stray,
        "node_modules/x/README.md": stray,
        ".github/x.md": stray,
        "out/.extgen-manifest.json": "{}",
        "out/sdk/README.md": stray,
        "src/server.ts": "export interface Stray { id: string }",
        "schema.test.ts": "export interface Stray { id: string }",
        "supplements/names.md": `# Names\n${fenced("json extgen", '{ "operation": "notes/add", "name": "jot" }')}`,
      }),
      ["notes"],
    );
    expect(declared).toEqual(["AddParams", "Note", "Tag"]);
    expect(model.operations[0].name).toBe("jot");
  });

  test("takes a type from schema.ts over the markdown's shorter form of it", () => {
    const files = { ...parts, "types.md": parts["types.md"] + ts('type Tag = "red";') };
    const { model, declared, diagnostics } = load(inFolder("notes", files), ["notes"]);
    expect(declared).toEqual(["AddParams", "Note", "Tag"]);
    expect(JSON.stringify(model.types.find(({ name }) => name === "Tag").schema)).toContain("blue");
    expect(diagnostics).toMatchObject([{ code: "restated-type" }]);
  });

  test("reports a problem in the file that has it", () => {
    const { diagnostics } = load(
      inFolder("notes", { ...parts, "schema.ts": "\nexport type Tag = Missing;\n" }),
      ["notes"],
    );
    expect(diagnostics[0].at).toMatchObject({
      source: { file: expect.stringMatching(/schema\.ts$/) },
      line: 2,
    });
  });

  test("is not a folder with no markdown", () => {
    expect(load({ "notes/a.txt": "x" }, ["notes"]).diagnostics).toMatchObject([
      { message: expect.stringContaining("no markdown") },
    ]);
  });
});

describe("the command", () => {
  test("names the package, everywhere in it", async () => {
    const folder = scratch(parts);
    const args = [
      "generate",
      ...Object.keys(parts),
      "--name",
      "notes",
      "--out",
      "out",
      "--package",
      "@acme/notes",
    ];
    expect(await extgen(folder, [...args, "--package-version", "1.2.0"])).toMatchObject({ status: 0 });
    const [manifest, ...pages] = ["package.json", "README.md", "docs/notes.md"].map((file) =>
      read(join(folder, "out/sdk", file)),
    );
    expect(JSON.parse(manifest)).toMatchObject({
      name: "@acme/notes",
      version: "1.2.0",
      license: "Apache-2.0",
    });
    expect(pages[0]).toContain("acme-notes-1.2.0.tgz");
    expect(pages[0]).toContain("notes.handle.add(server");
    for (const page of pages) expect(page).not.toContain("@extgen/sdk");
    expect(read(join(folder, "out/sdk/LICENSE"))).toContain("Apache License");
  });

  test.each([
    [["types.md", "--out", "out", "--package", "Not Valid"], "npm would refuse it"],
    [["types.md", "--out", "out", "--package-version", "one"], "semantic version"],
    [["--package", "mine"], "--out DIR"],
    [["types.md", "methods.md", "--out", "out", "--supplement", "README.md"], "go with one spec"],
  ])("refuses %j", async (args, cause) => {
    expect(await extgen(scratch(parts), ["generate", ...args])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(cause),
    });
  });

  test("compares a folder with its form in git", async () => {
    const folder = scratch(inFolder("spec", parts));
    const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
    for (const args of [
      ["init", "-q"],
      ["add", "."],
      [...identity, "commit", "-qm", "First"],
    ])
      execFileSync("git", args, { cwd: folder });
    put(folder, { "spec/schema.ts": 'export type Tag = "red";\n' });
    const { status, stdout } = await extgen(folder, ["diff", "HEAD:spec", "spec", "--format", "github"], {
      PATH: process.env.PATH,
    });
    expect([status, stdout.split("\n").length]).toEqual([1, 3]);
    expect(stdout).toContain("::error file=spec/schema.ts,line=1,title=Breaking%3A Tag::");
  });
});
