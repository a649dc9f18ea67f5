import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { emitTypes } from "../../generator/emit/types/index.js";
import { packagePath } from "../../generator/package-root.js";
import { refTo } from "../../generator/schema/schema.js";
import { reachedNames, renameReferences } from "../../generator/schema/walk.js";
import { coreDefinitions } from "../../generator/spec/core-schema.js";

/** A model of just these types and the MCP types that they reach. */
export function modelOf(schemas, { name = "acme", ...rest } = {}) {
  const nameOf = (full) => (Object.hasOwn(schemas, full.slice(4)) ? full.replace(".", "") : full.slice(4));
  const local = (schema) => renameReferences(schema, (it) => refTo(it.startsWith("MCP.") ? nameOf(it) : it));
  const core = [...reachedNames(Object.values(schemas), coreDefinitions())].filter((it) =>
    it.startsWith("MCP."),
  );
  const fact = { section: "", extension: "" };
  const types = [
    ...Object.entries(schemas).map(([it, schema]) => ({
      ...fact,
      name: it,
      origin: "declared",
      schema: local(schema),
    })),
    ...core.map((it) => ({
      ...fact,
      name: nameOf(it),
      coreName: it.slice(4),
      origin: "core",
      schema: local(coreDefinitions().get(it)),
    })),
  ];
  return {
    name,
    types,
    upstream: { types },
    sections: [],
    tables: [],
    slots: [],
    operations: [],
    extensions: [],
    ...rest,
  };
}

export const emit = (...models) => emitTypes(models.map((model) => ({ model, config: {} })));

/** What tsc says about these files, which can import the project's packages. */
export function typeErrors(files) {
  const folder = mkdtempSync(join(tmpdir(), "extgen-types-"));
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    noEmit: true,
    skipLibCheck: true,
    types: [],
    lib: ["es2023"],
  };
  const project = [
    ["package.json", '{ "type": "module" }'],
    ["tsconfig.json", JSON.stringify({ compilerOptions })],
  ];
  try {
    for (const [path, text] of [...project, ...files]) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    symlinkSync(packagePath("node_modules"), join(folder, "node_modules"), "junction");
    const tsc = packagePath("node_modules/typescript/bin/tsc");
    const { status, stdout, stderr } = spawnSync(process.execPath, [tsc, "-p", "."], {
      cwd: folder,
      encoding: "utf8",
    });
    return status === 0 ? "" : `${stdout}${stderr}` || `tsc ended with ${status}`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Code that compiles only when each of the two types is assignable to the other. */
export const mutual = (a, b) => `void ((value: ${a}): ${b} => value); void ((value: ${b}): ${a} => value);`;
