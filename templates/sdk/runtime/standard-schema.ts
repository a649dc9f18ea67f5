import { assertValid, describeIssues, ExtensionError } from "./errors.js";
import type { Explain } from "./explain.js";
import { type Check, type Issue, noIssues, pathText } from "./issue.js";
import { type Definition, type JsonSchema, jsonSchemaOf } from "./json-schema.js";
import { issuesOf } from "./list-issues.js";

export type SafeParseResult<T> =
  { success: true; data: T; error?: never } | { success: false; error: ExtensionError; data?: never };

type Converter = (options?: { readonly target: string }) => JsonSchema;

/** A Standard Schema and Standard JSON Schema, with the two methods that callers of zod expect. */
export interface TypeSchema<T> {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: string;
    readonly validate: (
      value: unknown,
    ) => { readonly value: T; readonly issues?: undefined } | { readonly issues: readonly Issue[] };
    readonly jsonSchema: { readonly input: Converter; readonly output: Converter };
    /** Carries `T` for the compiler; nothing has it at run time. */
    readonly types?: { readonly input: T; readonly output: T };
  };
  /** Returns `value` itself, or throws an `ExtensionError` that has the issues. */
  readonly parse: (value: unknown) => T;
  readonly safeParse: (value: unknown) => SafeParseResult<T>;
}

/** For a caller that puts the path in front of the message itself. */
export function withoutPath(issue: Issue): Issue {
  const start = `${pathText(issue.path)}: `;
  return issue.message.startsWith(start) ? { ...issue, message: issue.message.slice(start.length) } : issue;
}

/** `checkBriefly` leaves the path out of each message, since callers of a Standard Schema put it in front. */
export function standardSchema<T>(
  name: string,
  check: Check<T>,
  definition: Definition,
  checkBriefly: Check<T> = (value) => check(value).map(withoutPath),
): TypeSchema<T> {
  const convert: Converter = (options) => jsonSchemaOf(definition, options?.target);
  return {
    "~standard": {
      version: 1,
      vendor: "extgen",
      validate(value) {
        const issues = checkBriefly(value);
        return issues === noIssues || issues.length === 0 ? { value: value as T } : { issues };
      },
      jsonSchema: { input: convert, output: convert },
    },
    parse: (value) => assertValid(check, value, name, "invalid-value"),
    safeParse(value) {
      const issues = check(value);
      if (issues.length === 0) return { success: true, data: value as T };
      const message = `Invalid ${name}: ${describeIssues(issues)}`;
      return { success: false, error: new ExtensionError("invalid-value", message, { issues }) };
    },
  };
}

/** The schema of a generated type, whose paths need not be spelt out only to be cut off. */
export const typeSchema = <T>(name: string, explain: Explain, definition: Definition): TypeSchema<T> =>
  standardSchema<T>(
    name,
    (value) => issuesOf(explain, value),
    definition,
    (value) => issuesOf(explain, value, false),
  );
