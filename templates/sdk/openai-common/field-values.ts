import type { RuleName } from "../openai/rules.js";
import type { StringConstraints } from "../openai/types/index.js";
import { messageOf } from "../runtime/errors.js";
import type { Finding } from "../runtime/finding.js";
import { type Issue, issueAt } from "../runtime/issue.js";
import { codePointLength, isMultipleOf } from "../runtime/measures.js";
import { valueAt } from "../runtime/slot-access.js";
import { about } from "./finding.js";
import { textFormats } from "./text-formats.js";

export interface PatternOptions {
  /**
   * For a pattern or a text from another party, pass `matchPattern` of `@extgen/sdk/patterns`. The
   * default is JavaScript's own engine, which can take exponential time.
   */
  matchPattern?: (pattern: string, text: string) => boolean;
  /**
   * What to do with a pattern that is beyond the matcher. By default a value is refused, since it
   * wasn't checked, and a declaration gets a note, since the limit is ours.
   */
  unmatchable?: "refuse" | "skip";
}

interface NumberConstraints {
  type: "number" | "integer";
  minimum?: number;
  maximum?: number;
  multipleOf?: number;
}

/** What a setting and a single-valued form field have in common. */
export type Scalar = StringConstraints | NumberConstraints | { type: "boolean" };

/** What a value should have been, or `undefined` when it is right. */
export type Judge = (value: unknown) => string | undefined;

const choicesShown = 5;

export function choiceJudge(choices: readonly string[]): Judge {
  const allowed = new Set<unknown>(choices);
  const expected =
    choices.length > choicesShown || choices.length === 0
      ? `one of the ${choices.length} choices offered`
      : `one of ${choices.map((choice) => JSON.stringify(choice)).join(", ")}`;
  return (value) => (allowed.has(value) ? undefined : expected);
}

const matchNatively = (pattern: string, text: string): boolean => new RegExp(pattern, "u").test(text);

/** The verdict, or why there can be none. */
export function tryPattern(pattern: string, text: string, options: PatternOptions): boolean | string {
  try {
    return (options.matchPattern ?? matchNatively)(pattern, text);
  } catch (error) {
    return messageOf(error);
  }
}

/** The finding for a pattern that can't be matched, if it can't. */
export function lintPattern(
  subject: string,
  rule: RuleName,
  pattern: unknown,
  options: PatternOptions,
): Finding[] {
  const verdict = typeof pattern === "string" && tryPattern(pattern, "", options);
  if (typeof verdict !== "string") return [];
  const { error, note } = about(subject);
  return options.unmatchable === "refuse"
    ? [error(rule, verdict, "Simplify the pattern.")]
    : [
        note(
          rule,
          `${verdict}. Its values are not checked against it.`,
          "Simplify the pattern to have them checked.",
        ),
      ];
}

function judgeText(schema: StringConstraints, text: string, options: PatternOptions): string | undefined {
  const { minLength = 0, maxLength = Infinity, format, pattern } = schema;
  const length = codePointLength(text);
  if (length < minLength) return `a string of length ${minLength} or more`;
  if (length > maxLength) return `a string of length ${maxLength} or less`;
  if (format && Object.hasOwn(textFormats, format) && !textFormats[format].test(text)) {
    return textFormats[format].expected;
  }
  const verdict = pattern === undefined || tryPattern(pattern, text, options);
  if (verdict === true || (verdict && options.unmatchable === "skip")) return undefined;
  return `a string that matches /${pattern}/${verdict ? ` (${verdict})` : ""}`;
}

function judgeNumber(schema: NumberConstraints, value: unknown): string | undefined {
  const { type, minimum = -Infinity, maximum = Infinity, multipleOf } = schema;
  if (type === "integer" && !Number.isInteger(value)) return "an integer";
  if (typeof value !== "number" || !Number.isFinite(value)) return "a number";
  if (value < minimum) return `at least ${minimum}`;
  if (value > maximum) return `at most ${maximum}`;
  return multipleOf && !isMultipleOf(value, multipleOf) ? `a multiple of ${multipleOf}` : undefined;
}

export function scalarJudge(schema: Scalar, options: PatternOptions): Judge {
  switch (schema.type) {
    case "boolean":
      return (value) => (typeof value === "boolean" ? undefined : "true or false");
    case "number":
    case "integer":
      return (value) => judgeNumber(schema, value);
    case "string": {
      const choice = schema.enum && choiceJudge(schema.enum);
      return (value) =>
        choice?.(value) ?? (typeof value === "string" ? judgeText(schema, value, options) : "a string");
    }
    default:
      schema satisfies never;
      return () => "a field of a known type";
  }
}

export const issuesOf = (path: Issue["path"], expected: string | undefined): Issue[] =>
  expected === undefined ? [] : [issueAt(path, expected)];

/** Checks the own properties of `values` that `fields` names, and those that must be there. */
export function checkFields<Field>(
  fields: Readonly<Record<string, Field>>,
  values: object,
  isRequired: (name: string) => boolean,
  check: (field: Field, value: unknown, name: string) => Issue[],
): Issue[] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const value = valueAt(values, [name]);
    return value === undefined && !isRequired(name) ? [] : check(field, value, name);
  });
}
