import { createHash } from "node:crypto";
import { unionOf } from "../generator/declarations/shapes.js";
import { type JsonType, refName, refTo, type Schema } from "../generator/schema/schema.js";
import { mapDeep } from "../generator/schema/walk.js";
import type { CorePin } from "../generator/spec/core-schema.js";

export type CoreOrigin = Pick<CorePin, "protocolVersion" | "revision">;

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

/** The pin of the official `schema.json`: where it is from, and its types in our subset, without its prose. */
export function corePin(text: string, { protocolVersion, revision }: CoreOrigin): CorePin {
  const { $defs } = JSON.parse(text) as { $defs?: Record<string, Schema> };
  if (!$defs) throw new Error("The file has no $defs, so it is not the MCP schema.");
  const definitions = Object.fromEntries(
    Object.entries($defs).map(([name, schema]) => [`MCP.${name}`, mapDeep(schema, normalise)]),
  );
  // The same tool drops `null` from this one.
  definitions["MCP.JSONValue"]?.anyOf?.push({ type: "null" });
  return {
    format: "extgen-core",
    formatVersion: 1,
    protocolVersion,
    address: `https://github.com/modelcontextprotocol/modelcontextprotocol/blob/${revision}/schema/${protocolVersion}/schema.json`,
    revision,
    sha256: createHash("sha256").update(text).digest("hex"),
    definitions,
  };
}
