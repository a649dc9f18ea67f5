import { Ajv2020, type Options } from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";
import formats from "ajv-formats";
import { portableSchemas } from "../../../../generator/emit/validators/json-schema.js";
import { tagOf } from "../../../../generator/emit/validators/tags.js";
import { refName, type Schema } from "../../../../generator/schema/schema.js";
import { mapDeep } from "../../../../generator/schema/walk.js";
import { definitions } from "./types.js";

/** Ajv picks an arm by its tag only when told to, and only when each arm plainly requires the tag. */
function discriminated(node: Schema): Schema {
  const { anyOf: arms, ...rest } = node;
  const tag = arms && tagOf(arms, definitions);
  if (!tag || tag.cases.has(undefined) || [...tag.cases.values()].some((allowed) => allowed.length > 1))
    return node;
  const oneOf = arms.map((arm) => {
    if ((arm.$ref ? definitions.get(refName(arm.$ref)) : arm)?.properties?.[tag.key]) return arm;
    const values = [...tag.cases].flatMap(([value, [allowed]]) => (allowed === arm ? [value] : []));
    return { allOf: [arm], properties: { [tag.key]: { enum: values } }, required: [tag.key] };
  });
  const keywords = { type: "object" as const, oneOf, discriminator: { propertyName: tag.key } };
  return { ...rest, ...keywords };
}

/** Ajv builds an error for each arm that it passes over, unless arms of different kinds are one list of types. */
function typeListed(node: Schema): Schema {
  const { anyOf: arms = [], ...rest } = node;
  const plain = arms.map((arm) => (arm.$ref ? (definitions.get(refName(arm.$ref)) ?? {}) : arm));
  const kinds = new Set(plain.map((arm) => (arm.enum || arm.const !== undefined ? undefined : arm.type)));
  if (kinds.size < 2 || kinds.size < arms.length || kinds.has(undefined)) return node;
  return Object.assign(rest, ...plain.map((arm) => mapDeep(arm, typeListed)), { type: [...kinds] });
}

/** The source of Ajv's standalone validators for `types`, each exported under its name. */
export function ajvSource(types: readonly string[], options: Options): string {
  const tuned = new Map(
    [...definitions].map(([name, schema]) => [name, mapDeep(mapDeep(schema, discriminated), typeListed)]),
  );
  const code = { source: true, esm: true, optimize: 2 };
  const ajv = new Ajv2020({ strict: false, discriminator: true, code, ...options });
  formats.default(ajv);
  ajv.addSchema({ $defs: Object.fromEntries(portableSchemas(tuned)) }, "spec");
  return standalone.default(ajv, Object.fromEntries(types.map((name) => [name, `spec#/$defs/${name}`])));
}
