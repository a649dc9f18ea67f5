import * as z from "zod/mini";
import { distinct } from "../collections.js";
import { formatRules } from "../schema/formats.js";
import { formats, own, type Schema } from "../schema/schema.js";
import { type Constraint, constrainValues } from "./constrain.js";
import { jsonIn, valueIn } from "./defaults.js";
import type { Lookup } from "./shapes.js";

/** The schema with the tag applied, or else why it can't be. */
type TagReader = (schema: Schema, value: string, lookup: Lookup) => Schema | string;

const constraining =
  (read: (value: string) => Constraint | string): TagReader =>
  (schema, value, lookup) => {
    const constraint = read(value);
    if (typeof constraint === "string") return constraint;
    const constrained = constrainValues(schema, constraint, lookup);
    return constrained === schema
      ? `it applies only to the type ${Object.keys(constraint).join()}`
      : constrained;
  };

const numberIn = (value: string): number => Number(/^\S+/.exec(value)?.[0]);

const bound = (keyword: keyof Schema) =>
  constraining((value) =>
    Number.isFinite(numberIn(value)) ? { number: { [keyword]: numberIn(value) } } : "it takes a number",
  );

const count = (type: keyof Constraint, keyword: keyof Schema) =>
  constraining((value) => {
    const limit = numberIn(value);
    return Number.isSafeInteger(limit) && limit >= 0
      ? { [type]: { [keyword]: limit } }
      : "it takes a nonnegative integer";
  });

function pattern(value: string): Constraint | string {
  if (!formatRules.regex.test(value)) return "its regular expression is not valid with the u flag";
  return value ? { string: { pattern: value } } : "it takes a regular expression";
}

const readDefault: TagReader = (schema, text, lookup) => {
  const value = [text, `\`${text}\``].map((it) => valueIn(it, schema, lookup)).find((it) => it !== undefined);
  return value === undefined || !text
    ? "it takes a value of the declared type"
    : { ...schema, default: value };
};

const steps = z.array(z.string());
const withinShape = z.strictObject({ each: steps, among: steps, expected: z.string() });

const readWithin: TagReader = (schema, text) => {
  const rule = withinShape.safeParse(jsonIn(text)).data;
  if (!rule) return "it takes a JSON object with each, among and expected";
  if (schema.type !== "object") return "it applies only to an object type that is written out";
  return { ...schema, "x-within": [...(schema["x-within"] ?? []), rule] };
};

const readRequired: TagReader = (schema, text) => {
  // Other tools take a bare `@required` to say what the lack of a question mark says.
  if (!text) return schema;
  if (schema.type !== "object") return "it applies only to an object type that is written out";
  const keys = steps.safeParse(jsonIn(text)).data ?? text.split(/[\s,]+/);
  return { ...schema, required: distinct([...(schema.required ?? []), ...keys]) };
};

/** In the order in which they are applied: `expected` words the `pattern` before it. */
const readers: Record<string, TagReader> = {
  integer: constraining(() => ({ number: { type: "integer" } })),
  minimum: bound("minimum"),
  maximum: bound("maximum"),
  exclusiveMinimum: bound("exclusiveMinimum"),
  exclusiveMaximum: bound("exclusiveMaximum"),
  multipleOf: constraining((value) => {
    const step = numberIn(value);
    return step > 0 && step < Infinity ? { number: { multipleOf: step } } : "it takes a positive number";
  }),
  minLength: count("string", "minLength"),
  maxLength: count("string", "maxLength"),
  minItems: count("array", "minItems"),
  maxItems: count("array", "maxItems"),
  minProperties: count("object", "minProperties"),
  format: constraining((value) => {
    const format = formats.find((known) => known === value);
    return format ? { string: { format } } : `the formats that can be checked are ${formats.join(", ")}`;
  }),
  pattern: constraining(pattern),
  expected: constraining((value) => (value ? { string: { "x-expected": value } } : "it takes a phrase")),
  within: readWithin,
  required: readRequired,
  default: readDefault,
  defaultValue: readDefault,
  deprecated: (schema) => ({ ...schema, deprecated: true }),
  literal: (schema) => schema,
};

/** JSON Schema keywords that other tools take as tags. Passing over one in silence would lose a constraint. */
const unchecked = ["uniqueItems", "maxProperties", "additionalProperties", "propertyNames", "contains"];

export const tagNames = [...Object.keys(readers), ...unchecked];

/** The tags that an unknown one may be meant as: those that it starts, in any case, as `@max` does `@maximum`. */
export const tagsLike = (name: string): string[] =>
  name.length < 3 ? [] : tagNames.filter((tag) => tag.toLowerCase().startsWith(name.toLowerCase()));

export function applyTag(schema: Schema, name: string, value: string, lookup: Lookup): Schema | string {
  return own(readers, name)?.(schema, value, lookup) ?? "validators do not check that keyword";
}
