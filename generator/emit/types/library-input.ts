import type { JSONSchema } from "json-schema-to-typescript";
import { type Definitions, literalsOf, own, refName, type Schema } from "../../schema/schema.js";
import { commentLines } from "../code-text.js";
import { docOf, hasConstraint } from "./docs.js";

/** A part of an intersection that only a validator can make use of. */
function onlyConstrains(part: Schema): boolean {
  const hasStructure = (node: Schema) =>
    Boolean(node.$ref ?? node.allOf ?? node.enum ?? node.properties ?? node.required ?? node.prefixItems) ||
    node.const !== undefined ||
    [node.items, node.additionalProperties].some((inner) => inner && !onlyConstrains(inner));
  const constrains = (node: Schema) =>
    hasConstraint(node) || Boolean(node["x-within"] ?? node.items ?? node.additionalProperties);
  const arms = part.anyOf ?? [part];
  return arms.some(constrains) && !arms.some((arm) => arm.anyOf ?? hasStructure(arm));
}

/** The library trips on keys such as `__proto__` and `$ref`, so it gets those behind this mark. */
const standInMark = "key:";
const needsStandIn = (key: string): boolean => key in Object.prototype || /^(?:[$[]|key:)/.test(key);

export const realKey = (key: string): string | undefined =>
  key.startsWith(standInMark) ? key.slice(standInMark.length) : undefined;

function arrayInput(schema: Schema, convert: (inner: Schema) => JSONSchema): JSONSchema {
  const { prefixItems, items, minItems = 0, maxItems } = schema;
  if (!prefixItems) return maxItems === 0 ? { tsType: "[]" } : { type: "array", items: convert(items ?? {}) };
  // The library spells optional elements as a union of tuples, to which `[A, B?]` is not assignable.
  const elements = prefixItems.map((item, index) =>
    index < minItems ? convert(item) : { anyOf: [convert(item), { tsType: "undefined" }] },
  );
  const rest = items ? { additionalItems: convert(items) } : { maxItems: elements.length };
  return { type: "array", items: elements, minItems: elements.length, ...rest };
}

function objectInput(
  schema: Schema,
  definitions: Definitions,
  convert: (inner: Schema) => JSONSchema,
): JSONSchema {
  const required = schema.required ?? [];
  const keys = new Set([...Object.keys(schema.properties ?? {}), ...required]);
  const keyFor = (key: string) => (needsStandIn(key) ? standInMark + key : key);
  const members = [...keys].map((key) => {
    const member = own(schema.properties, key) ?? {};
    if (!member) return [keyFor(key), { tsType: "never" }];
    const description = commentLines(docOf(member, definitions)).join("\n");
    // On a tuple itself, the library would add its own counts to the description.
    const type = member.prefixItems ? { allOf: [convert(member)] } : convert(member);
    return [keyFor(key), { ...type, ...(description && { description }) }];
  });
  const rest = schema.additionalProperties ?? (keys.size === 0 && {});
  return {
    type: "object",
    properties: Object.fromEntries(members),
    required: required.map(keyFor),
    additionalProperties: rest && convert(rest),
  };
}

/**
 * A schema as json-schema-to-typescript needs it. The library would respell the name of a
 * referenced type, and turn `minItems` into tuples, so a reference is given as a name and
 * constraints as docs. `asDeclared` keeps `object` and `{}` as loose as the spec wrote them.
 * Otherwise their keys can be read.
 */
export function libraryInput(schema: Schema, asDeclared: boolean, definitions: Definitions): JSONSchema {
  const convert = (inner: Schema) => libraryInput(inner, asDeclared, definitions);
  if (schema.$ref) return { tsType: refName(schema.$ref) };
  if (schema.anyOf) return { anyOf: schema.anyOf.map(convert) };
  if (schema.allOf) {
    const parts = schema.allOf.filter((part, index) => index === 0 || !onlyConstrains(part));
    return { allOf: parts.map(convert) };
  }
  const literals = literalsOf(schema);
  if (literals) return { enum: literals };
  if (schema.type === "array") return arrayInput(schema, convert);
  if (schema.type !== "object") return schema.type ? { type: schema.type } : { tsType: "unknown" };
  const hasKeys =
    Object.keys(schema.properties ?? {}).length > 0 || schema.required?.length || schema.additionalProperties;
  return !hasKeys && asDeclared ? { tsType: "object" } : objectInput(schema, definitions, convert);
}
