import { isRecord, type Params } from "@extgen/sdk/internal";
import type { JSONSchema } from "json-schema-to-typescript";
import { listOf, References, refOf } from "./references.js";
import { commentOf, literalOf } from "./source-text.js";

/** What the schemas of one file share. */
export interface Scope {
  /** What the library gets in place of a property's name. */
  standIn(key: string): string;
  /** Takes a name that no other type has. Its schema is made later, so that types can refer to each other. */
  declare(wanted: string, schema: () => JSONSchema): string;
  warn(message: string): void;
}

const maxDepth = 64;
const unknown = (): JSONSchema => ({ tsType: "unknown" });
const never = (): JSONSchema => ({ tsType: "never" });
const isUnknown = (schema: JSONSchema): boolean => schema.tsType === "unknown";

function union(arms: JSONSchema[]): JSONSchema {
  if (arms.some(isUnknown)) return unknown();
  return arms.length > 1 ? { anyOf: arms } : (arms[0] ?? never());
}

function intersection(all: JSONSchema[]): JSONSchema {
  const parts = all.filter((part) => !isUnknown(part));
  return parts.length > 1 ? { allOf: parts } : (parts[0] ?? unknown());
}

/** Many servers leave `type` out where the other keywords imply it. */
function typesOf(schema: Params): unknown[] {
  if (schema.type !== undefined) return [schema.type].flat();
  if (schema.properties || schema.additionalProperties || Array.isArray(schema.required)) return ["object"];
  return schema.items || schema.prefixItems ? ["array"] : [];
}

export function documented(type: JSONSchema, source: unknown): JSONSchema {
  if (!isRecord(source)) return type;
  const text = typeof source.description === "string" ? commentOf(source.description) : "";
  const preset = source.default === undefined ? "" : `@default ${commentOf(literalOf(source.default))}`;
  const description = [text, preset, source.deprecated === true && "@deprecated"].filter(Boolean).join("\n");
  return description ? { ...type, description } : type;
}

/**
 * Rebuilds one schema of a tool from the keywords that shape a type. As it stands, the library would
 * fetch its references, paste its `tsType` into the file as code, and name types after its titles.
 */
export class LibraryInput {
  readonly #root: unknown;
  readonly #name: string;
  readonly #scope: Scope;
  readonly #references: References;
  readonly #names = new Map<unknown, string>();

  /** The names of its types start with `name`. */
  constructor(root: unknown, name: string, scope: Scope) {
    this.#root = root;
    this.#name = name;
    this.#scope = scope;
    this.#references = new References(root);
  }

  get schema(): JSONSchema {
    return this.#convert(this.#root, 0);
  }

  #convert(schema: unknown, depth: number): JSONSchema {
    if (!isRecord(schema)) return schema === false ? never() : unknown();
    if (depth > maxDepth) return this.#giveUp(`is nested over ${maxDepth} levels deep`);
    const convert = (inner: unknown) => this.#convert(inner, depth + 1);
    const others = [
      ...(refOf(schema) === undefined ? [] : [this.#reference(schema)]),
      ...listOf(schema.allOf).map(convert),
      ...[schema.anyOf, schema.oneOf].filter(Array.isArray).map((arms) => union(arms.map(convert))),
    ].filter((part) => !isUnknown(part));
    const type = intersection([this.#own(schema, others.length > 0, convert), ...others]);
    return schema.nullable === true ? union([type, { type: "null" }]) : type;
  }

  /** What the schema says apart from its references and its parts. */
  #own(schema: Params, hasParts: boolean, convert: (inner: unknown) => JSONSchema): JSONSchema {
    const values = schema.const === undefined ? schema.enum : [schema.const];
    if (Array.isArray(values)) return union(values.map((value) => ({ tsType: literalOf(value) })));
    const arms = typesOf(schema).map((type): JSONSchema => {
      if (type === "object") return this.#object(schema, hasParts, convert);
      if (type === "array") return arrayOf(schema, convert);
      if (type === "integer") return { type: "number" };
      if (type === "string" || type === "number" || type === "boolean" || type === "null") return { type };
      return this.#giveUp(`has the type ${literalOf(type)}, which JSON Schema lacks`);
    });
    return arms.length > 0 ? union(arms) : unknown();
  }

  /** An object that lists its keys takes no others unless it says so, or a misspelt key would compile. */
  #object(schema: Params, hasParts: boolean, convert: (inner: unknown) => JSONSchema): JSONSchema {
    const { properties, patternProperties, additionalProperties = schema.unevaluatedProperties } = schema;
    const required = listOf(schema.required).filter((key) => typeof key === "string");
    const listed = new Map(Object.entries(isRecord(properties) ? properties : {}));
    for (const key of required) if (!listed.has(key)) listed.set(key, true);
    const rest = Object.values(isRecord(patternProperties) ? patternProperties : {});
    if (additionalProperties) rest.push(additionalProperties);
    if (listed.size === 0 && rest.length === 0) {
      if (hasParts) return typesOf(schema).length === 1 ? unknown() : { tsType: "object" };
      const takesNothing = additionalProperties === false || (properties && schema === this.#root);
      rest.push(!takesNothing);
    }
    const standIns = new Map([...listed.keys()].map((key) => [key, this.#scope.standIn(key)]));
    const members = [...listed].map(([key, inner]) => [standIns.get(key), documented(convert(inner), inner)]);
    return {
      type: "object",
      properties: Object.fromEntries(members),
      required: required.flatMap((key) => standIns.get(key) ?? []),
      additionalProperties: rest.length > 0 && union(rest.map(convert)),
    };
  }

  #reference(schema: Params): JSONSchema {
    const target = this.#references.targetOf(schema);
    const refers = `refers to ${literalOf(refOf(schema))}`;
    if (target === undefined) return this.#giveUp(`${refers}, which it does not hold`);
    if (this.#references.isCircular(schema)) return this.#giveUp(`${refers}, which only leads back there`);
    const name =
      this.#names.get(target) ??
      this.#scope.declare(`${this.#name} ${this.#references.keyOf(target)}`, () =>
        documented(this.#convert(target, 0), target),
      );
    this.#names.set(target, name);
    return { tsType: name };
  }

  #giveUp(reason: string): JSONSchema {
    this.#scope.warn(`${reason}. That part is typed as unknown.`);
    return unknown();
  }
}

function arrayOf(schema: Params, convert: (inner: unknown) => JSONSchema): JSONSchema {
  // Before 2020-12, `items` held the leading elements.
  const [leading, rest] = Array.isArray(schema.items)
    ? [schema.items, schema.additionalItems]
    : [listOf(schema.prefixItems), schema.items];
  if (leading.length === 0) return { type: "array", items: convert(rest) };
  const { minItems, maxItems } = schema;
  const isClosed = rest === false || (typeof maxItems === "number" && maxItems <= leading.length);
  const tuple: JSONSchema = {
    type: "array",
    items: leading.map(convert),
    minItems: typeof minItems === "number" ? Math.max(0, Math.min(Math.ceil(minItems), leading.length)) : 0,
    ...(isClosed ? { maxItems: leading.length } : { additionalItems: convert(rest) }),
  };
  // On the tuple itself, the library would add its counts to the description.
  return { allOf: [tuple] };
}
