import { Ajv2020, type Options } from "ajv/dist/2020.js";
import standalone from "ajv/dist/standalone/index.js";
import formats from "ajv-formats";
import { portableSchemas } from "../../../../generator/emit/validators/json-schema.js";
import { tagOf } from "../../../../generator/emit/validators/tags.js";
import type { Schema } from "../../../../generator/schema/schema.js";
import { mapDeep } from "../../../../generator/schema/walk.js";
import { definitions, typeNames } from "./types.js";

/** Ajv picks an arm by its tag only when told to, and only when each arm plainly requires the tag. */
function discriminated(node: Schema): Schema {
  const { anyOf: arms, ...rest } = node;
  const tag = arms && tagOf(arms, definitions);
  if (!tag || tag.cases.has(undefined) || [...tag.cases.values()].some((allowed) => allowed.length > 1))
    return node;
  const keywords = { type: "object" as const, oneOf: arms, discriminator: { propertyName: tag.key } };
  return { ...rest, ...keywords };
}

/** The source of Ajv's standalone validators for the benchmark's types, each exported under its name. */
export function ajvSource(options: Options): string {
  const tuned = new Map([...definitions].map(([name, schema]) => [name, mapDeep(schema, discriminated)]));
  const code = { source: true, esm: true, optimize: 2 };
  const ajv = new Ajv2020({ strict: false, discriminator: true, code, ...options });
  formats.default(ajv);
  ajv.addSchema({ $defs: Object.fromEntries(portableSchemas(tuned)) }, "spec");
  return standalone.default(ajv, Object.fromEntries(typeNames.map((name) => [name, `spec#/$defs/${name}`])));
}
