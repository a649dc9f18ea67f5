import type { JSONSchema } from "json-schema-to-typescript";
import { literalsOf, own, refName, type Schema } from "../../schema/schema.js";
import { hasConstraint } from "./docs.js";

/** A property as the spec has it. */
export interface Property {
  key: string;
  schema: Schema | false;
}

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

/**
 * Turns schemas into input for json-schema-to-typescript that holds structure alone. The library
 * would respell names, copy a referenced type that has a description, trip on keys such as
 * `__proto__`, and turn `minItems` into tuples. So a reference is given as a type's name, and a
 * property as `p` and its index in `properties`.
 */
export class Structures {
  readonly properties: Property[] = [];

  /** `asDeclared` keeps `object` and `{}` as loose as the spec wrote them. Otherwise their keys can be read. */
  of(schema: Schema, asDeclared: boolean): JSONSchema {
    const convert = (inner: Schema) => this.of(inner, asDeclared);
    if (schema.$ref) return { tsType: refName(schema.$ref) };
    if (schema.anyOf) return { anyOf: schema.anyOf.map(convert) };
    if (schema.allOf) {
      const parts = schema.allOf.filter((part, index) => index === 0 || !onlyConstrains(part));
      return { allOf: parts.map(convert) };
    }
    const literals = literalsOf(schema);
    if (literals) return { enum: literals };
    if (schema.type === "array") return this.#array(schema, convert);
    if (schema.type === "object") return this.#object(schema, asDeclared, convert);
    return schema.type ? { type: schema.type } : { tsType: "unknown" };
  }

  #array(schema: Schema, convert: (inner: Schema) => JSONSchema): JSONSchema {
    const { prefixItems, items, minItems = 0, maxItems } = schema;
    if (!prefixItems)
      return maxItems === 0 ? { tsType: "[]" } : { type: "array", items: convert(items ?? {}) };
    // The library spells optional elements as a union of tuples, to which `[A, B?]` is not assignable.
    const elements = prefixItems.map((item, index) =>
      index < minItems ? convert(item) : { anyOf: [convert(item), { tsType: "undefined" }] },
    );
    const rest = items ? { additionalItems: convert(items) } : { maxItems: elements.length };
    return { type: "array", items: elements, minItems: elements.length, ...rest };
  }

  #object(schema: Schema, asDeclared: boolean, convert: (inner: Schema) => JSONSchema): JSONSchema {
    const required = new Set(schema.required);
    const keys = new Set([...Object.keys(schema.properties ?? {}), ...required]);
    if (keys.size === 0 && !schema.additionalProperties && asDeclared) return { tsType: "object" };
    const members = [...keys].map((key) => {
      const member = own(schema.properties, key) ?? {};
      const id = `p${this.properties.push({ key, schema: member }) - 1}`;
      return { id, required: required.has(key), type: member ? convert(member) : { tsType: "never" } };
    });
    const rest = schema.additionalProperties ?? (keys.size === 0 && {});
    return {
      type: "object",
      properties: Object.fromEntries(members.map(({ id, type }) => [id, type])),
      required: members.filter((member) => member.required).map(({ id }) => id),
      additionalProperties: rest && convert(rest),
    };
  }
}
