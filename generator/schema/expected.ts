import { counted } from "../text/wording.js";
import { formatRules } from "./formats.js";
import { type Definitions, literalsOf, nonBlankPattern, refName, type Schema } from "./schema.js";

const choicesShown = 8;

export function listChoices(choices: readonly string[]): string {
  const distinct = [...new Set(choices)];
  if (distinct.length > choicesShown) {
    return `${distinct.slice(0, choicesShown).join(", ")} or one of ${distinct.length - choicesShown} more`;
  }
  const last = distinct.pop() ?? "no value";
  return distinct.length > 0 ? `${distinct.join(", ")} or ${last}` : last;
}

function sized(noun: string, unit: string, min = 0, max?: number): string {
  const units = (count: number): string => counted(count, unit);
  if (max === undefined) {
    if (min === 1) return noun.replace(/^an? (?=\w+$)/, "a non-empty ");
    return min > 0 ? `${noun} of at least ${units(min)}` : noun;
  }
  if (min === max) return `${noun} of ${units(max)}`;
  return `${noun} of ${min > 0 ? `${min} to` : "at most"} ${units(max)}`;
}

function describeString({ format, pattern, minLength, maxLength }: Schema): string {
  const nonBlank = pattern === nonBlankPattern;
  const noun = format ? formatRules[format].expected : nonBlank ? "a non-blank string" : "a string";
  const text = sized(noun, "character", minLength, maxLength);
  return pattern === undefined || nonBlank ? text : `${text} that matches /${pattern}/`;
}

function describeNumber(schema: Schema): string {
  const { type, minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema;
  const kind = type === "integer" ? "an integer" : "a number";
  const isRange = [exclusiveMinimum, exclusiveMaximum, multipleOf].every((other) => other === undefined);
  if (isRange && minimum !== undefined && maximum !== undefined)
    return `${kind} from ${minimum} to ${maximum}`;
  const sign = exclusiveMinimum === 0 ? "positive" : minimum === 0 ? "nonnegative" : undefined;
  const bounds = Object.entries({
    "at least": minimum || undefined,
    above: exclusiveMinimum || undefined,
    "at most": maximum,
    below: exclusiveMaximum,
    "a multiple of": multipleOf,
  }).flatMap(([words, bound]) => (bound === undefined ? [] : [`${words} ${bound}`]));
  const noun = sign ? `a ${sign} ${type}` : kind;
  return bounds.length > 0 ? `${noun} that is ${bounds.join(" and ")}` : noun;
}

function describePlain(schema: Schema): string | undefined {
  switch (schema.type) {
    case undefined:
      return undefined;
    case "null":
      return "null";
    case "boolean":
      return "a boolean";
    case "string":
      return describeString(schema);
    case "integer":
    case "number":
      return describeNumber(schema);
    case "array":
      return sized("an array", "item", schema.minItems, schema.maxItems);
    case "object":
      return sized("an object", "key", schema.minProperties);
  }
}

/** What a value of `schema` is, to complete "expected …". It says nothing of what is inside an object or array. */
export function expectedOf(schema: Schema, definitions: Definitions): string {
  const seen = new Set<string>();
  const choices = (node: Schema): string[] => {
    if (node["x-expected"]) return [node["x-expected"]];
    if (node.$ref) {
      if (seen.has(node.$ref)) return [];
      seen.add(node.$ref);
      return choices(definitions.get(refName(node.$ref)) ?? {});
    }
    if (node.anyOf) return node.anyOf.flatMap(choices);
    // A refinement follows what it refines, and says more.
    if (node.allOf) return node.allOf.map(choices).findLast((part) => part.length > 0) ?? [];
    const values = literalsOf(node);
    if (values) return values.map((value) => JSON.stringify(value));
    const plain = describePlain(node);
    return plain ? [plain] : [];
  };
  const found = choices(schema);
  return found.length > 0 ? listChoices(found) : "a value";
}

/** For a key that a schema forbids. */
export const expectedAbsent = "this key to be absent";
