import { assertValid, describeIssues, ExtensionError } from "./errors.js";
import { type Check, type Issue, noIssues } from "./issue.js";
import { type Definition, type JsonSchema, jsonSchemaOf } from "./json-schema.js";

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

export function standardSchema<T>(name: string, check: Check<T>, definition: Definition): TypeSchema<T> {
  const convert: Converter = (options) => jsonSchemaOf(definition, options?.target);
  return {
    "~standard": {
      version: 1,
      vendor: "extgen",
      validate(value) {
        const issues = check(value);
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
