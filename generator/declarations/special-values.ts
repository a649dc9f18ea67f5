/** A comment may state a bound, and then allow a value outside it: "Positive integer. Use 0 to disable." */
import { accepts } from "../schema/accepts.js";
import type { Json, Schema } from "../schema/schema.js";

const figure = String.raw`(?<![\w.-])\`?(-\d{1,15}|0|zero)\`?(?!\w|\.\d)`;
const special = new RegExp(
  String.raw`\b(?:use|pass|send|specify|set(?: \w+)? to|if|when) ${figure}|${figure} (?:=|means|indicates|disables|turns|removes|for (?:no|unlimited)|to (?:disable|turn)|is (?:unlimited|allowed))`,
  "gi",
);
const empty =
  /\b(?:use|pass|send|set(?: \w+)? to) (?:an? |the )?(?:empty\b|""|\[\])|\bempty(?: \w+)? (?:means|indicates|disables|clears|removes)\b/i;

export function specialValuesIn(text: string): Json[] {
  const figures = [...text.matchAll(special)].map(([, after, before]) => Number(after ?? before) || 0);
  return empty.test(text) ? [...figures, "", [], {}] : figures;
}

const bounds = [
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "minLength",
  "minItems",
  "minProperties",
  "pattern",
] as const;

/** `worded`, less each bound that it adds to `plain` and that would refuse one of `values`. */
export function admitting(values: readonly Json[], worded: Schema, plain: Schema): Schema {
  if (values.length === 0 || worded === plain) return worded;
  for (const key of ["anyOf", "allOf"] as const) {
    const parts = worded[key]?.map((part, index) => admitting(values, part, plain[key]?.[index] ?? plain));
    if (parts) return { ...worded, [key]: parts };
  }
  const passes = (schema: Schema, value: Json) => accepts(schema, value, new Map());
  const typed = { type: worded.type };
  const refuses = (bound: (typeof bounds)[number]) =>
    values.some((value) => passes(typed, value) && !passes({ ...typed, [bound]: worded[bound] }, value));
  const result = { ...worded };
  for (const bound of bounds) if (worded[bound] !== plain[bound] && refuses(bound)) delete result[bound];
  return result;
}
