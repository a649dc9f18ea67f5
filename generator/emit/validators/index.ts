import { groupBy } from "../../collections.js";
import type { Model } from "../../model/model.js";
import type { JsonObject } from "../../schema/schema.js";
import { directReferences } from "../../schema/walk.js";
import type { Spec } from "../../spec/spec.js";
import { jsonText } from "../../spec/versioned-json.js";
import { generatedMark, header, literal } from "../code-text.js";
import type { Files } from "../files.js";
import { render } from "../render.js";

import { indent } from "./code.js";
import { bodyOf } from "./functions.js";
import { portableSchemas } from "./json-schema.js";
import { loopHeads } from "./recursion.js";
import { Program, Scope, type TypeEntry } from "./scope.js";

// No extension's file name starts with an underscore and goes on like this.
const definitionsFile = "_json-schemas";

const withDepthLimit = (name: string, body: readonly string[], scope: Scope): string[] => [
  `return ${scope.runtime("nested")}(${scope.helper(`${name}Level`, body)}, value);`,
];

function validatorsFile(
  model: Model,
  entries: readonly TypeEntry[],
  scope: Scope,
  heads: ReadonlySet<string>,
): string {
  const types = entries.map((entry) => {
    const direct = bodyOf(scope.program.definitions.get(entry.name) ?? {}, entry.name, scope);
    const body = heads.has(entry.name) ? withDepthLimit(entry.name, direct, scope) : direct;
    scope.import(`./${definitionsFile}.js`, entry.definition);
    return {
      ...entry,
      body: indent(body),
      helpers: scope.helpers.splice(0),
    };
  });
  const used = ["Check", "Faults", "TypeSchema", "faultsOf", "issuesOf", "typeSchema"] as const;
  const runtime = Object.fromEntries(used.map((name) => [name, scope.runtime(name)]));
  return render("validators", { header: header(model), runtime, imports: scope.imports(), types });
}

function jsonSchemasFile(model: Model, program: Program, schemas: ReadonlyMap<string, JsonObject>): string {
  const types = [...program.types.values()].map(({ name, definition }) => ({
    name,
    definition,
    schema: literal(schemas.get(name), "  "),
    uses: [...new Set(directReferences(program.definitions.get(name) ?? {}))].map(
      (used) => program.types.get(used)?.definition,
    ),
  }));
  return render("validators-json", { header: header(model), types });
}

function modelFiles(model: Model): [string, string][] {
  const program = new Program(model);
  const heads = loopHeads(program.definitions);
  const schemas = portableSchemas(program.definitions);
  const byFile = groupBy(program.types.values(), (entry) => entry.file);
  const document = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $comment: `${generatedMark} from the ${model.name} spec. Do not edit.`,
    $defs: Object.fromEntries(schemas),
  };
  const folder = `sdk/src/${model.name}/validators`;
  const modules = [...byFile].map(([file, types]) => ({ file, types }));
  return [
    [`sdk/schemas/${model.name}.json`, jsonText(document)],
    [`${folder}/index.ts`, render("validators-index", { header: header(model), modules })],
    [`${folder}/${definitionsFile}.ts`, jsonSchemasFile(model, program, schemas)],
    ...modules.map(({ file, types }): [string, string] => [
      `${folder}/${file}.ts`,
      validatorsFile(model, types, new Scope(program, file), heads),
    ]),
  ];
}

export function emitValidators(specs: readonly Spec[]): Files {
  return new Map(specs.flatMap(({ model }) => modelFiles(model)));
}
