import { formatRules } from "../../schema/formats.js";
import { type Definitions, type JsonObject, refName, type Schema } from "../../schema/schema.js";
import { mapDeep } from "../../schema/walk.js";

type Portable = Schema & { $comment?: string; contentEncoding?: string };

/** Swaps our own keywords and formats for standard ones. A rule across fields can only be a comment. */
function portable(node: Schema): Portable {
  const { "x-within": rules = [], "x-expected": _, ...rest } = node;
  const result: Portable = rest;
  if (node.$ref) result.$ref = encodeURI(node.$ref);
  if (node.anyOf?.length === 0 || node.enum?.length === 0)
    return { allOf: [{ const: true }, { const: false }] };
  if (rules.length > 0) {
    const sentences = rules.map(
      ({ each, among }) => `Each of ${each.join(".")} is among ${among.join(".")}.`,
    );
    result.$comment = sentences.join(" ");
  }
  const pattern = node.format && formatRules[node.format].pattern;
  if (!pattern) return result;
  if (node.format === "base64") result.contentEncoding = "base64";
  delete result.format;
  if (node.pattern === undefined) return { ...result, pattern };
  return { ...result, allOf: [...(node.allOf ?? []), { type: "string", pattern }] };
}

function isObjectType(schema: Schema, definitions: Definitions, known = new Map<string, boolean>()): boolean {
  const inner = (child: Schema): boolean => isObjectType(child, definitions, known);
  const { $ref, anyOf, allOf } = schema;
  if (!$ref) return allOf?.some(inner) ?? anyOf?.every(inner) ?? schema.type === "object";
  if (!known.has($ref)) known.set($ref, false).set($ref, inner(definitions.get(refName($ref)) ?? {}));
  return known.get($ref) ?? false;
}

/** Each type as plain JSON Schema 2020-12. One that is always an object says so at its root, as MCP tools must. */
export function portableSchemas(definitions: Definitions): Map<string, JsonObject> {
  const known = new Map<string, boolean>();
  return new Map(
    [...definitions].map(([name, schema]) => {
      const root = isObjectType(schema, definitions, known) ? { type: "object" } : {};
      return [name, JSON.parse(JSON.stringify({ ...root, ...mapDeep(schema, portable) }))];
    }),
  );
}
