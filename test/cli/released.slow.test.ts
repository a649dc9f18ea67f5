import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { packagePath } from "../../generator/package-root.js";
import { bundledSpecs } from "../../generator/spec/bundled.js";
import { extgen } from "./support/extgen.js";
import { put, read, scratch } from "./support/folders.js";

/** Release 0.1 wrote `fixtures/released` from `old.md`, and the ids in its waivers are those that it gave for `new.md`. */
function released() {
  const folder = scratch();
  cpSync(packagePath("test/cli/fixtures/released"), folder, { recursive: true });
  return folder;
}

const run = (folder, ...args) => extgen(folder, [...args, "--project", "."]);
const schemasIn = (folder, path = "generated/sdk/schemas/notes.json") => JSON.parse(read(folder, path)).$defs;

describe("a spec folder of release 0.1", () => {
  test("generates the same schemas and rules, with its citations intact", async () => {
    const folder = released();
    expect(await run(folder, "generate")).toMatchObject({
      status: 0,
      stdout: expect.not.stringContaining("warning"),
    });
    expect(schemasIn(folder)).toEqual(schemasIn(folder, "schemas.json"));
    const [before, now] = ["model.json", "generated/sdk/models/notes.json"].map((file) =>
      JSON.parse(read(folder, file)),
    );
    expect(now.rules).toEqual(before.rules);
    expect(JSON.stringify(now)).not.toContain('"terms"');
  });

  test("is rewritten by an update, which finds no change and keeps the address", async () => {
    const folder = released();
    expect(await run(folder, "update", "notes", "old.md")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("No changes"),
    });
    const files = ["extract.json", "spec.md", "statements.json"];
    expect(files.map((file) => existsSync(join(folder, "spec/notes", file)))).toEqual([false, true, true]);
    expect(JSON.parse(read(folder, "spec/notes/pin.json"))).toMatchObject({
      formatVersion: 2,
      address: "https://acme.example/notes.md",
    });
    expect(await run(folder, "generate", "--check")).toMatchObject({ status: 0 });
    expect(schemasIn(folder)).toEqual(schemasIn(folder, "schemas.json"));
  });

  test("follows a spec.md that is put into it", async () => {
    const folder = released();
    put(folder, {
      "spec/notes/spec.md": read(folder, "old.md")
        .replace('"blue"', '"green"')
        .replace("## Pinning", "## Pins"),
    });
    expect(await run(folder, "generate")).toMatchObject({
      status: 0,
      stdout: expect.not.stringContaining("warning"),
    });
    expect(schemasIn(folder).NotePinParams.properties.colour.enum).toEqual(["yellow", "green"]);
  });
});

describe.each(["old.md", "spec/notes/extract.json", "model.json"])("%s of release 0.1", (old) => {
  test("shows no change against its document", async () => {
    expect(await extgen(released(), ["diff", old, "old.md", "--fail-on", "any"])).toMatchObject({
      status: 0,
    });
  });

  test("has each change waived by the waivers of that release", async () => {
    const folder = released();
    const { status, stdout } = await extgen(folder, [
      "diff",
      old,
      "new.md",
      "--waivers",
      "waivers.json",
      "--fail-on",
      "any",
      "--format",
      "json",
    ]);
    const idsOf = (list) => list.map(({ id }) => id).sort();
    expect(idsOf(JSON.parse(stdout).changes)).toEqual(
      idsOf(JSON.parse(read(folder, "waivers.json")).waivers),
    );
    expect(status).toBe(0);
  });
});

test("a copy of a bundled spec's folder from release 0.1 gets the hand-written code of this release", () => {
  const config = {
    formatVersion: 1,
    behaviour: ["sdk/openai-app", "host/chatgpt"],
    dependencies: { sdk: { re2js: "^2" } },
  };
  const configIn = (project) =>
    bundledSpecs(new Reporter(), project).find(({ name }) => name === "openai").config;
  const copy = configIn(scratch({ "spec/openai/spec.json": JSON.stringify(config) }));
  expect(copy).toEqual({ ...configIn(), link: undefined });
});
