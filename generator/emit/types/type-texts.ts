import { createRequire } from "node:module";
import { ts } from "ts-morph";
import type { Model, ModelType } from "../../model/model.js";
import type { Definitions } from "../../schema/schema.js";
import { docComment, isIdentifier } from "../code-text.js";
import { docOf } from "./docs.js";
import { Layout } from "./layout.js";
import { Structures } from "./structure.js";

type Library = typeof import("json-schema-to-typescript");

/** The library has a cost for each call, and keeps many copies of what one call is given. */
const batchSize = 100;

/** These types are compiled at once, as members of one object. */
async function batchTexts(
  types: readonly ModelType[],
  declared: ReadonlySet<string>,
  definitions: Definitions,
): Promise<string[]> {
  const structures = new Structures();
  const members = types.map(({ name, schema }, index) => [
    `t${index}`,
    structures.of(schema, declared.has(name)),
  ]);
  const { compile } = createRequire(import.meta.url)("json-schema-to-typescript") as Library;
  const compiled = await compile(
    { type: "object", properties: Object.fromEntries(members), additionalProperties: false },
    "Types",
    { bannerComment: "", format: false },
  );

  const file = ts.createSourceFile("types.ts", compiled, ts.ScriptTarget.Latest);
  const layout = new Layout(file, (id, indent) => {
    const property = structures.properties[Number(id.slice(1))];
    if (!property) throw new Error(`json-schema-to-typescript made up the property ${id}.`);
    const { key, schema } = property;
    const doc = schema ? docComment(docOf(schema, definitions), indent) : "";
    return { key: isIdentifier(key) ? key : JSON.stringify(key), doc };
  });
  const signatures = file.statements.find(ts.isInterfaceDeclaration)?.members.filter(ts.isPropertySignature);
  const texts = (signatures ?? []).flatMap(({ type }) => (type ? [layout.value(type, "")] : []));
  if (texts.length !== types.length) throw new Error("json-schema-to-typescript lost a type.");
  return texts;
}

/** The text after `=` in each type's declaration, in order. */
export async function typeTexts({ types, upstream }: Model, definitions: Definitions): Promise<string[]> {
  const declared = new Set(
    upstream.types.flatMap(({ name, origin }) => (origin === "declared" ? [name] : [])),
  );
  const texts: string[] = [];
  for (let start = 0; start < types.length; start += batchSize)
    texts.push(...(await batchTexts(types.slice(start, start + batchSize), declared, definitions)));
  return texts;
}
