import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll } from "vitest";
import { emitValidators } from "../../../generator/emit/validators/index.js";
import { packagePath } from "../../../generator/package-root.js";

const folders = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** A model of these types alone, spread over three extensions. */
export function modelOf(schemas, rest = {}) {
  const types = Object.entries(schemas).map(([name, schema], at) => ({
    name,
    schema,
    extension: ["", "index", "other"][at % 3],
    section: "",
    origin: "declared",
  }));
  const lists = [
    "sections",
    "slots",
    "operations",
    "tables",
    "statements",
    "examples",
    "extensions",
    "rules",
  ];
  return {
    name: "acme",
    title: "Acme",
    types,
    ...Object.fromEntries(lists.map((list) => [list, []])),
    ...rest,
  };
}

export function writeFiles(folder, files) {
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** Emits the validators of `model` into a new folder and loads them. */
export function build(model) {
  const folder = temporaryFolder();
  const files = emitValidators([{ model, config: {} }]);
  writeFiles(folder, files);
  cpSync(packagePath("templates/sdk/runtime"), join(folder, "sdk/src/runtime"), { recursive: true });
  const entry = join(folder, "sdk/src/acme/validators/index.ts");
  const bundle = join(folder, "bundle.cjs");
  buildSync({ entryPoints: [entry], outfile: bundle, bundle: true, format: "cjs" });
  const exports = createRequire(import.meta.url)(bundle);
  return { folder, entry, bundle, files, exports, document: JSON.parse(files.get("sdk/schemas/acme.json")) };
}

export function temporaryFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "extgen-validators-")));
  return folders.at(-1);
}

export const object = (properties, required = Object.keys(properties), rest = {}) => ({
  type: "object",
  properties,
  required,
  ...rest,
});
export const string = { type: "string" };

/** What the compiler says of built validators, beside stand-ins for their types. */
export function compileErrors({ folder, entry }, names) {
  const compilerOptions = {
    strict: true,
    noUncheckedIndexedAccess: true,
    noUnusedLocals: true,
    noEmit: true,
    module: "nodenext",
    target: "es2022",
    types: [],
  };
  writeFiles(folder, [
    [
      "sdk/src/acme/types/index.ts",
      names.map((name) => `export type ${name} = { is: "${name}" };\n`).join(""),
    ],
    ["sdk/src/acme/index.ts", 'export * from "./types/index.js";\nexport * from "./validators/index.js";\n'],
    ["package.json", '{ "type": "module" }'],
    ["tsconfig.json", JSON.stringify({ compilerOptions, files: [entry, "sdk/src/acme/index.ts"] })],
  ]);
  const { stdout, stderr } = spawnSync(packagePath("node_modules/.bin/tsc"), ["-p", folder], {
    encoding: "utf8",
  });
  return stdout + stderr;
}
