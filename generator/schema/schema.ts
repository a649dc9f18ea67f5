export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json;
}

export type JsonType = "null" | "boolean" | "integer" | "number" | "string" | "array" | "object";

/** The formats that validators assert. Any other is refused when a spec is read. */
export const formats = ["uri", "regex", "base64", "absolute-path"] as const;
export type Format = (typeof formats)[number];

/** The `pattern` that stands for "non-blank". */
export const nonBlankPattern = "\\S";

/**
 * A cross-field rule: every value found at `each` is also found at `among`. Both start at the
 * object that carries the rule. A step is a property name, `[]` for the items of an array (any
 * other value stands for itself) or `{}` for the keys of an object. The rule holds trivially when
 * either path leads nowhere. The issue is reported at the offending value, or, when `among` ends
 * in `{}`, at the key that is missing.
 */
export interface Within {
  each: string[];
  among: string[];
  /** Completes "expected …". */
  expected: string;
}

/**
 * The closed subset of JSON Schema 2020-12 that is the only type language of the model.
 *
 * `{}` is any value. A schema has at most one of `$ref`, `const`, `enum`, `anyOf` and `allOf`.
 * `const` and `enum` hold primitives, and have `type` when all their values share one. Keywords of
 * a JSON type come with that `type`. Beside `$ref`, `anyOf` and `allOf` stand only annotations:
 * a constraint on a reference is `allOf: [{ $ref }, { type, ...constraint }]`.
 */
export interface Schema {
  /** Always `#/$defs/Name`. */
  $ref?: string;
  type?: JsonType;
  const?: Json;
  enum?: Json[];
  anyOf?: Schema[];
  allOf?: Schema[];

  /** `false` forbids the key. Any key may occur, `__proto__` too: read with `own`, build with `Object.fromEntries`. */
  properties?: Record<string, Schema | false>;
  required?: string[];
  additionalProperties?: Schema;
  minProperties?: number;
  "x-within"?: Within[];

  /** A tuple is `prefixItems` with `minItems`, and either `maxItems` or `items` for its rest. */
  items?: Schema;
  prefixItems?: Schema[];
  minItems?: number;
  maxItems?: number;

  minLength?: number;
  maxLength?: number;
  /** Matched with the `u` flag. */
  pattern?: string;
  format?: Format;

  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;

  description?: string;
  default?: Json;
  deprecated?: boolean;
  /** Completes "expected …" in place of a `pattern` that would read badly. */
  "x-expected"?: string;
}

/** Named schemas, which every `$ref` points into. */
export type Definitions = ReadonlyMap<string, Schema>;

const refPrefix = "#/$defs/";
export const refTo = (name: string): Schema => ({ $ref: refPrefix + name });
export const refName = (ref: string): string => ref.slice(refPrefix.length);

export function own<T>(record: Readonly<Record<string, T>> | undefined, key: string): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function jsonTypeOf(value: Json): JsonType {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : (typeof value as JsonType);
}

/** An integer is a number, as far as keywords and overlap go. */
export const familyOf = <Type extends JsonType | undefined>(type: Type) =>
  (type === "integer" ? "number" : type) as Exclude<Type, "integer"> | "number";

/** The values of a `const` or an `enum`. */
export const literalsOf = (schema: Schema): Json[] | undefined =>
  schema.const === undefined ? schema.enum : [schema.const];

/** The keys and indexes that lead to a value inside another. */
export type Path = (string | number)[];

export function valueAt(root: Json | undefined, path: Readonly<Path>): Json | undefined {
  return path.reduce((value, step) => {
    if (Array.isArray(value)) return value[Number(step)];
    return isJsonObject(value) ? own(value, String(step)) : undefined;
  }, root);
}
