import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { distinct, groupBy, oncePerText } from "../../generator/collections.js";
import { packagePath } from "../../generator/package-root.js";
import { generatePackage, run } from "../host/support/generated-host.js";
import { projectWith } from "../support/project.js";
import { scratch } from "../support/scratch.js";
import { writeSites } from "./support/write-sites.js";

/** A project of the SDK that the edited specs give, and the host over it. */
async function build(edits) {
  const folder = projectWith(scratch({ "package.json": '{ "type": "module" }' }), edits);
  await generatePackage(join(folder, "generated"), "--project", folder);
  cpSync(packagePath("host/src"), join(folder, "host/src"), { recursive: true });
  symlinkSync(packagePath("node_modules"), join(folder, "node_modules"), "junction");
  const { compilerOptions } = JSON.parse(readFileSync(packagePath("tsconfig.json"), "utf8"));
  const config = {
    compilerOptions: { ...compilerOptions, rootDirs: undefined },
    include: ["generated/sdk/src", "host/src"],
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  return folder;
}

async function errorsIn(folder) {
  const output = await run("node_modules/typescript/bin/tsc", "-p", folder, "--pretty", "false").then(
    () => "",
    ({ message }) => message,
  );
  return output.split(/\n(?=\S)/).flatMap((text) => {
    const [, file, line] =
      /^.*?((?:generated|host)\/[^(]+)\((\d+),/.exec(text.replace(/^.*extgen-test-[^/]+\//, "")) ?? [];
    return file ? { file, line: Number(line), text } : [];
  });
}

/** The types that a spec or its supplements declare, without those of MCP itself. */
const ownTypesOf = oncePerText((spec) => {
  const { types } = JSON.parse(readFileSync(packagePath("generated/sdk/models", `${spec}.json`), "utf8"));
  return new Set(types.flatMap(({ name, origin }) => (origin === "core" ? [] : name)));
});

/** The names in groups of which no two meet in a statement, where one error could hide another. */
function rounds(sites) {
  const statements = [...groupBy(sites, ({ file, lines }) => `${file}:${lines[0]}`).values()].map((list) =>
    list.map(({ name }) => name),
  );
  const groups = [];
  for (const name of distinct(sites.map((site) => site.name))) {
    const beside = new Set(statements.filter((names) => names.includes(name)).flat());
    const free = groups.find((group) => group.every((other) => !beside.has(other)));
    if (free) free.push(name);
    else groups.push([name]);
  }
  return groups;
}

test("renaming a field fails the build at each statement of hand-written code that writes it", async () => {
  const folder = await build();
  const pathOf = (file) => relative(folder, file);
  const sites = writeSites(join(folder, "tsconfig.json"), {
    isHandWritten: (file) =>
      pathOf(file).startsWith("host/") ||
      (existsSync(packagePath("templates/sdk", relative(join(folder, "generated/sdk/src"), file))) &&
        pathOf(file).startsWith("generated/")),
    isSpecField(declaration) {
      const file = declaration.getSourceFile();
      const [, spec] = /\/generated\/sdk\/src\/([^/]+)\/types\//.exec(file.fileName) ?? [];
      const type = spec && file.statements.find(({ end }) => end >= declaration.end);
      return Boolean(type) && ownTypesOf(spec).has(type.name.text);
    },
  });
  expect(sites.map(({ name }) => name)).toEqual(expect.arrayContaining(["ifMatch", "etag", "updateId"]));

  /** The sites of `names` that have no error once those fields are renamed in the generated types. */
  async function unnoticed(names) {
    const renamed = sites.filter(({ name }) => names.includes(name));
    const byFile = groupBy(distinct(renamed.flatMap(({ declarations }) => declarations)), (node) =>
      node.getSourceFile(),
    );
    for (const [file, declarations] of byFile) {
      const ends = declarations
        .map(({ name }) => name.end - Number(name.getText().endsWith('"')))
        .sort((a, b) => b - a);
      writeFileSync(
        file.fileName,
        ends.reduce((text, end) => `${text.slice(0, end)}Renamed${text.slice(end)}`, file.text),
      );
    }
    const errors = await errorsIn(folder);
    for (const file of byFile.keys()) writeFileSync(file.fileName, file.text);
    return renamed.filter(
      ({ file, lines: [first, last] }) =>
        !errors.some((error) => error.file === pathOf(file) && error.line >= first && error.line <= last),
    );
  }

  const doubted = [];
  for (const names of rounds(sites)) doubted.push(...(await unnoticed(names)));
  // One rename can turn a type into `any` and so hide another, so each of these is tried alone.
  const missed = [];
  for (const name of distinct(doubted.map((site) => site.name))) missed.push(...(await unnoticed([name])));
  expect(missed.map(({ file, lines, name }) => `${pathOf(file)}:${lines[0]} ${name}`)).toEqual([]);
}, 600_000);

test.each([
  [
    "entrypoint type",
    "| FileEntrypoint)[]",
    '| FileEntrypoint | { type: "board" })[]',
    /lint-tool|navigation|display-modes/,
    3,
  ],
  ["display mode", "type ChatGPTUIDisplayMode = ", '$&"panel" | ', /display-modes/, 1],
  ["kind of settings item", '| { kind: "property"', '| { kind: "divider" }\n$&', /^host.*settings/, 1],
])(
  "a new %s fails the build where it has to be handled, and never in generated code",
  async (_, from, to, handlers, count) => {
    const folder = await build({ "openai/spec.md": (text) => text.replace(from, to) });
    const files = distinct((await errorsIn(folder)).map(({ file }) => file));
    expect(files.filter((file) => handlers.test(file)).length).toBeGreaterThanOrEqual(count);
    expect(files.filter((file) => file.startsWith("generated/sdk/src/openai/"))).toEqual([]);
  },
  180_000,
);
