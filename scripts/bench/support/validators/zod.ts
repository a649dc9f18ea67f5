import { z } from "zod";
import { tagOf } from "../../../../generator/emit/validators/tags.js";
import { formatRules } from "../../../../generator/schema/formats.js";
import { literalsOf, type Schema } from "../../../../generator/schema/schema.js";
import {
  declaredKeys,
  requiredKeys,
  type Shape,
  schemasAt,
  shapesOf,
} from "../../../../generator/schema/shapes.js";
import { definitions } from "./types.js";

function zodObject(shape: Shape): z.ZodType {
  const keys = declaredKeys(shape);
  if (keys.length === 0) {
    const rest = schemasAt(shape, "") ?? [];
    return rest.length > 0 ? z.record(z.string(), zodOf(rest)) : z.object({});
  }
  const required = new Set(requiredKeys(shape));
  const fields = keys.map((key) => {
    const schemas = schemasAt(shape, key);
    const field = schemas ? zodOf(schemas) : z.never();
    return [key, required.has(key) ? field : field.optional()] as const;
  });
  return z.object(Object.fromEntries(fields));
}

function zodString({ minLength, maxLength, pattern, format }: Schema): z.ZodType {
  let text = z.string();
  if (minLength !== undefined) text = text.min(minLength);
  if (maxLength !== undefined) text = text.max(maxLength);
  if (pattern !== undefined) text = text.regex(new RegExp(pattern, "u"));
  return format ? text.refine(formatRules[format].test) : text;
}

function zodNumber({ type, minimum, maximum, exclusiveMinimum }: Schema): z.ZodType {
  let number = type === "integer" ? z.int() : z.number();
  if (minimum !== undefined) number = number.min(minimum);
  if (maximum !== undefined) number = number.max(maximum);
  return exclusiveMinimum === undefined ? number : number.gt(exclusiveMinimum);
}

function zodShape(shape: Shape): z.ZodType {
  const merged: Schema = Object.assign({}, ...shape);
  const literals = literalsOf(merged);
  if (literals) return z.literal(literals.filter((value) => typeof value !== "object"));
  switch (merged.type) {
    case undefined:
      return z.unknown();
    case "null":
      return z.null();
    case "boolean":
      return z.boolean();
    case "string":
      return zodString(merged);
    case "integer":
    case "number":
      return zodNumber(merged);
    case "array":
      return z.array(zodOf(schemasAt(shape, 0) ?? []));
    case "object":
      return zodObject(shape);
  }
}

/** As a careful user of zod would write it: intersections merged, and unions discriminated where they can be. */
export function zodOf(schemas: readonly Schema[]): z.ZodType {
  const shapes = shapesOf(schemas, definitions);
  const arms = shapes.map((shape) => ({ allOf: [...shape] }));
  const tag = tagOf(arms, definitions);
  // zod allows one arm for a tag, so further arms with the same tag are tried afterwards.
  const firstForTag = (arm: Schema): boolean =>
    [...(tag?.cases.values() ?? [])].every((allowed) => allowed.indexOf(arm) <= 0);
  const [head, ...tail] = arms
    .filter(firstForTag)
    .map(({ allOf }) => zodShape(allOf))
    .filter((arm) => arm instanceof z.ZodObject);
  const [first = z.never(), ...others] =
    tag && head
      ? [
          z.discriminatedUnion(tag.key, [head, ...tail]),
          ...arms.filter((arm) => !firstForTag(arm)).map(({ allOf }) => zodShape(allOf)),
        ]
      : shapes.map(zodShape);
  return others.length > 0 ? z.union([first, ...others]) : first;
}
