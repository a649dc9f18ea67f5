import { fitsKeywords } from "../../schema/keywords.js";
import { type Format, type Json, literalsOf, nonBlankPattern, type Schema } from "../../schema/schema.js";
import { literal } from "../code-text.js";
import { all, any, quote, single, type Test } from "./code.js";
import type { RuntimeName, Scope } from "./scope.js";

const formatTests: Record<Format, RuntimeName> = {
  uri: "isUri",
  regex: "isRegex",
  base64: "isBase64",
  "absolute-path": "isAbsolutePath",
};

/** Above this many choices, a set is quicker than comparing with each. */
const maxComparisons = 12;

/** The values of a `const` or `enum` that also meet its other keywords. */
export function allowedLiterals(schema: Schema): Json[] | undefined {
  const values = literalsOf(schema);
  const others = { ...schema, enum: undefined };
  return values && [...new Set(values)].filter((value) => fitsKeywords(others, value));
}

export const acceptsAnything = (schema: Schema): boolean =>
  schema.anyOf?.some(acceptsAnything) ??
  [schema.type, schema.$ref, schema.allOf, schema.enum, schema.const].every((set) => set === undefined);

/** Whether one expression tests it, and one phrase says what it expects. */
export function isLeaf(schema: Schema): boolean {
  if (schema.anyOf) return acceptsAnything(schema) || schema.anyOf.every(isLeaf);
  const rest = schema.items ?? schema.additionalProperties ?? {};
  const inner = [
    Object.keys(schema.properties ?? {}),
    schema.required,
    schema.prefixItems,
    schema["x-within"],
  ];
  return !schema.$ref && !schema.allOf && acceptsAnything(rest) && !inner.some((list) => list?.length);
}

function patternTest(pattern: string, subject: string, scope: Scope): string {
  if (pattern === nonBlankPattern) return `${scope.runtime("isNonBlank")}(${subject})`;
  if (/^\^(?:[\w/:-]|\\[./]){1,64}$/.test(pattern)) {
    return `${subject}.startsWith(${quote(pattern.slice(1).replaceAll("\\", ""))})`;
  }
  return `${scope.constant("pattern", `/* @__PURE__ */ new RegExp(${quote(pattern)}, "u")`)}.test(${subject})`;
}

function stringTests(schema: Schema, subject: string, scope: Scope): (Test | string)[] {
  const { minLength = 0, maxLength, pattern, format } = schema;
  const points = (): string => `${scope.runtime("codePointLength")}(${subject})`;
  const tests: (Test | string)[] = [`typeof ${subject} === "string"`];
  // A code point is one or two units, so most lengths are settled without counting.
  if (minLength === 1) tests.push(`${subject}.length > 0`);
  if (minLength > 1)
    tests.push(any([`${subject}.length >= ${2 * minLength}`, `${points()} >= ${minLength}`]));
  if (maxLength !== undefined)
    tests.push(any([`${subject}.length <= ${maxLength}`, `${points()} <= ${maxLength}`]));
  if (format) tests.push(`${scope.runtime(formatTests[format])}(${subject})`);
  if (pattern !== undefined) tests.push(patternTest(pattern, subject, scope));
  return tests;
}

const comparisons = (subject: string, bounds: Record<string, number | undefined>): string[] =>
  Object.entries(bounds).flatMap(([sign, bound]) =>
    bound === undefined ? [] : [`${subject} ${sign} ${bound}`],
  );

function numberTests(schema: Schema, subject: string, scope: Scope): string[] {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema;
  const tests = comparisons(subject, {
    ">=": minimum,
    ">": exclusiveMinimum,
    "<=": maximum,
    "<": exclusiveMaximum,
  });
  if (multipleOf !== undefined) tests.push(`${scope.runtime("isMultipleOf")}(${subject}, ${multipleOf})`);
  const kind = `Number.${schema.type === "integer" ? "isInteger" : "isFinite"}(${subject})`;
  return tests.length > 0 ? [`typeof ${subject} === "number"`, kind, ...tests] : [kind];
}

/** Tests the value itself against `schema`: all of a leaf, and the kind and size of an object or array. */
export function ownTest(schema: Schema, subject: string, scope: Scope): Test {
  if (acceptsAnything(schema)) return single("true");
  if (schema.anyOf) return any(schema.anyOf.map((arm) => ownTest(arm, subject, scope)));
  const literals = allowedLiterals(schema);
  if (literals && literals.length > maxComparisons) {
    const choices = scope.constant("choices", `/* @__PURE__ */ new Set<unknown>(${literal(literals)})`);
    return single(`${choices}.has(${subject})`);
  }
  if (literals) return any(literals.map((value) => `${subject} === ${quote(value)}`));
  switch (schema.type) {
    case undefined:
      return single("true");
    case "null":
      return single(`${subject} === null`);
    case "boolean":
      return single(`typeof ${subject} === "boolean"`);
    case "string":
      return all(stringTests(schema, subject, scope));
    case "integer":
    case "number":
      return all(numberTests(schema, subject, scope));
    case "array": {
      const sizes = comparisons(`${subject}.length`, {
        ">=": schema.minItems || undefined,
        "<=": schema.maxItems,
      });
      return all([`Array.isArray(${subject})`, ...sizes]);
    }
    case "object": {
      const size = schema.minProperties
        ? [`${scope.runtime("keyCount")}(${subject}) >= ${schema.minProperties}`]
        : [];
      return all([`${scope.runtime("isRecord")}(${subject})`, ...size]);
    }
  }
}
