import { createHash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { unionOf } from "../generator/declarations/shapes.js";
import { type JsonType, own, refName, refTo, type Schema } from "../generator/schema/schema.js";
import { mapDeep } from "../generator/schema/walk.js";
import type { CorePin } from "../generator/spec/core-schema.js";

export type CoreOrigin = Pick<CorePin, "protocolVersion" | "legacyVersion" | "revision">;

const keptKeywords = new Set<string>([
  "type",
  "const",
  "enum",
  "anyOf",
  "allOf",
  "properties",
  "required",
  "additionalProperties",
  "items",
  "minItems",
  "maxItems",
  "minimum",
  "maximum",
]);

/** The official schema is made from TypeScript by a tool that writes `number` as `integer` in these unions. */
const widened = (type: JsonType, others: readonly JsonType[]): JsonType =>
  type === "integer" && others.includes("boolean") ? "number" : type;

function normalise({ $ref, format, ...node }: Schema): Schema {
  delete node.description;
  if ((node.additionalProperties as unknown) === true) delete node.additionalProperties;
  const unknown = Object.keys(node).find((keyword) => !keptKeywords.has(keyword));
  if (unknown) throw new Error(`The schema uses the keyword ${unknown}, which the pin has no rule for.`);
  if ($ref) return refTo(`MCP.${refName($ref)}`);
  if (node.anyOf) return unionOf(node.anyOf);
  const types = [node.type ?? []].flat();
  if (types.length > 1) return { anyOf: types.map((type) => ({ type: widened(type, types) })) };

  const { type, properties = {}, ...keywords } = node;
  const named = Object.keys(properties).length > 0;
  return {
    ...(type && { type }),
    ...(named && { properties }),
    ...keywords,
    ...(type === "object" && !named && { additionalProperties: node.additionalProperties ?? {} }),
    // The official SDK checks `byte`, but takes any string for the URIs of resources and icons.
    ...(String(format) === "byte" && { format: "base64" }),
  };
}

function definitionsIn(text: string): Record<string, Schema> {
  const { $defs } = JSON.parse(text) as { $defs?: Record<string, Schema> };
  if (!$defs) throw new Error("The file has no $defs, so it is not the MCP schema.");
  return Object.fromEntries(
    Object.entries($defs).map(([name, schema]) => [`MCP.${name}`, mapDeep(schema, normalise)]),
  );
}

/** The types of both eras. One that both have takes its fields from the modern era, and demands only what both do. */
function ofEitherEra(modern: Record<string, Schema>, legacy: Record<string, Schema>): Record<string, Schema> {
  const merged = { ...legacy, ...modern };

  function either(now: Schema, before: Schema): Schema {
    if (before.anyOf) {
      const arms = [...(now.anyOf ?? [now]), ...before.anyOf];
      return {
        anyOf: arms.filter((arm, index) => arms.findIndex((it) => isDeepStrictEqual(it, arm)) === index),
      };
    }
    // The modern era has given a name to a shape that the legacy one writes out.
    const name = now.$ref && !before.$ref ? refName(now.$ref) : "";
    if (merged[name] && !legacy[name]) merged[name] = either(merged[name], before);
    if (!now.properties || before.type !== "object") return now;
    const { required = [], ...rest } = now;
    const fields = Object.entries(now.properties).map(([key, field]) => {
      const old = own(before.properties, key);
      return [key, field && old ? either(field, old) : field];
    });
    const demanded = required.filter((key) => before.required?.includes(key));
    if (demanded.length === required.length) return { ...now, properties: Object.fromEntries(fields) };
    return {
      ...rest,
      properties: Object.fromEntries(fields),
      ...(demanded.length > 0 && { required: demanded }),
    };
  }

  for (const [name, schema] of Object.entries(modern))
    if (legacy[name]) merged[name] = either(schema, legacy[name]);
  return Object.fromEntries(Object.entries(merged).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** The pin of the official `schema.json` of each era: where they are from, and their types in our subset. */
export function corePin(texts: { modern: string; legacy: string }, origin: CoreOrigin): CorePin {
  const { protocolVersion, legacyVersion, revision } = origin;
  const definitions = ofEitherEra(definitionsIn(texts.modern), definitionsIn(texts.legacy));
  // The same tool drops `null` from this one.
  definitions["MCP.JSONValue"]?.anyOf?.push({ type: "null" });
  const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");
  return {
    format: "extgen-core",
    formatVersion: 1,
    protocolVersion,
    legacyVersion,
    address: `https://github.com/modelcontextprotocol/modelcontextprotocol/blob/${revision}/schema/${protocolVersion}/schema.json`,
    revision,
    sha256: sha256(texts.modern),
    legacySha256: sha256(texts.legacy),
    definitions,
  };
}
