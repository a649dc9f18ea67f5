import { formatRules } from "./formats.js";
import { isJsonObject, type Schema } from "./schema.js";

const between = (size: number, min = -Infinity, max = Infinity): boolean => size >= min && size <= max;

/** `value` as digits and a power of ten, as it is written in JSON. */
function decimal(value: number): { digits: bigint; exponent: number } {
  const [mantissa = "", exponent] = value.toExponential().split("e");
  const [whole, fraction = ""] = mantissa.split(".");
  return { digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}

function divides(step: number, value: number): boolean {
  const [a, b] = [decimal(value), decimal(step)];
  const scale = (by: number): bigint => 10n ** BigInt(Math.max(by, 0));
  return (
    step !== 0 &&
    (a.digits * scale(a.exponent - b.exponent)) % (b.digits * scale(b.exponent - a.exponent)) === 0n
  );
}

function fitsNumber(schema: Schema, value: number): boolean {
  return (
    (schema.type === "integer" ? Number.isInteger(value) : Number.isFinite(value)) &&
    between(value, schema.minimum, schema.maximum) &&
    value > (schema.exclusiveMinimum ?? -Infinity) &&
    value < (schema.exclusiveMaximum ?? Infinity) &&
    (schema.multipleOf === undefined || divides(schema.multipleOf, value))
  );
}

function fitsString({ minLength, maxLength, pattern, format }: Schema, text: string): boolean {
  return (
    ((minLength ?? maxLength) === undefined || between(Array.from(text).length, minLength, maxLength)) &&
    (pattern === undefined || new RegExp(pattern, "u").test(text)) &&
    (format === undefined || formatRules[format].test(text))
  );
}

/** Whether `value` itself meets the keywords of `schema`. Subschemas and `required` are not looked at. */
export function fitsKeywords(schema: Schema, value: unknown): boolean {
  if (schema.const !== undefined && schema.const !== value) return false;
  if (schema.enum && !schema.enum.some((choice) => choice === value)) return false;
  switch (schema.type) {
    case undefined:
      return true;
    case "null":
      return value === null;
    case "boolean":
      return typeof value === "boolean";
    case "string":
      return typeof value === "string" && fitsString(schema, value);
    case "integer":
    case "number":
      return typeof value === "number" && fitsNumber(schema, value);
    case "array":
      return Array.isArray(value) && between(value.length, schema.minItems, schema.maxItems);
    case "object":
      return (
        isJsonObject(value) && (!schema.minProperties || Object.keys(value).length >= schema.minProperties)
      );
  }
}
