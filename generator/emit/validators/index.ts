import { StructureKind, VariableDeclarationKind } from "ts-morph";
import { groupBy } from "../../collections.js";
import type { Model } from "../../model/model.js";
import type { JsonObject } from "../../schema/schema.js";
import { directReferences } from "../../schema/walk.js";
import type { Spec } from "../../spec/spec.js";
import { jsonText } from "../../spec/versioned-json.js";
import { generatedMark, header, literal } from "../code-text.js";
import type { Files } from "../files.js";
import { moduleText, type Statement } from "../module-text.js";
import { render } from "../render.js";
import { bodyOf } from "./functions.js";
import { portableSchemas } from "./json-schema.js";
import { loopHeads } from "./recursion.js";
import { Program, Scope, type TypeEntry } from "./scope.js";

// No extension's file name starts with an underscore and goes on like this.
const definitionsFile = "_json-schemas";

const withDepthLimit = (name: string, body: readonly string[], scope: Scope): string[] => [
  `return ${scope.runtime("nested")}(${scope.helper(`${name}Level`, body)}, value);`,
];

const exportedConstant = (doc: string, name: string, type: string, initializer: string): Statement => ({
  kind: StructureKind.VariableStatement,
  leadingTrivia: (writer) => writer.blankLineIfLastNot(),
  docs: [doc],
  isExported: true,
  declarationKind: VariableDeclarationKind.Const,
  declarations: [{ name, type, initializer }],
});

/** `isT`, `checkT` and `TSchema`, which all rest on the type's one function. */
function publicValidators(
  { name, is, check, schema, explain, definition }: TypeEntry,
  scope: Scope,
): Statement[] {
  scope.import(`./${definitionsFile}.js`, definition);
  return [
    {
      kind: StructureKind.Function,
      docs: [`Whether \`value\` is a valid \`${name}\`.`],
      isExported: true,
      name: is,
      parameters: [{ name: "value", type: "unknown" }],
      returnType: `value is types.${name}`,
      statements: `return ${scope.runtime("passes")}(${explain}, value);`,
    },
    exportedConstant(
      `What keeps \`value\` from being a valid \`${name}\`. Empty when it is one.`,
      check,
      `${scope.runtime("Check")}<types.${name}>`,
      `(value) => ${scope.runtime("issuesOf")}(${explain}, value)`,
    ),
    exportedConstant(
      `\`${name}\` as a Standard Schema, with its JSON Schema, \`parse\` and \`safeParse\`.`,
      schema,
      `${scope.runtime("TypeSchema")}<types.${name}>`,
      `/* @__PURE__ */ ${scope.runtime("typeSchema")}("${name}", ${explain}, ${definition})`,
    ),
  ];
}

function validatorsFile(
  model: Model,
  entries: readonly TypeEntry[],
  scope: Scope,
  heads: ReadonlySet<string>,
): string {
  const declarations = entries.flatMap((entry) => {
    const direct = bodyOf(scope.program.definitions.get(entry.name) ?? {}, entry.name, scope);
    const body = heads.has(entry.name) ? withDepthLimit(entry.name, direct, scope) : direct;
    return [
      ...publicValidators(entry, scope),
      scope.explainer(entry.explain, body, { isExported: true }),
      ...scope.helpers.splice(0),
    ];
  });
  const types: Statement = {
    kind: StructureKind.ImportDeclaration,
    isTypeOnly: true,
    namespaceImport: "types",
    moduleSpecifier: "../types/index.js",
  };
  return moduleText([`${header(model)}\n`, ...scope.imports(), types, ...declarations]);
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
