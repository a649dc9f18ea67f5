import { type ErrorCode, invalid } from "../runtime/errors.js";

interface SchemaIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

type Outcome<T> =
  { readonly value: T; readonly issues?: undefined } | { readonly issues: readonly SchemaIssue[] };

/** Any Standard Schema: one of zod, valibot or ArkType, or a generated `TSchema`. */
export interface Validator<T> {
  readonly "~standard": { readonly validate: (value: unknown) => Outcome<T> | Promise<Outcome<T>> };
}

/** The schema's output, which is a promise only when the schema is asynchronous. */
export function validated<T>(
  schema: Validator<T>,
  value: unknown,
  what: string,
  code: ErrorCode,
): T | Promise<T> {
  function unwrap(outcome: Outcome<T>): T {
    if (!outcome.issues) return outcome.value;
    const issues = outcome.issues.map(({ message, path = [] }) => {
      const keys = path.map((step) => (typeof step === "object" ? step.key : step));
      const steps = keys.map((key) => (typeof key === "symbol" ? String(key) : key));
      return {
        path: steps,
        expected: message,
        message: steps.length > 0 ? `${steps.join(".")}: ${message}` : message,
      };
    });
    throw invalid(code, what, issues);
  }
  const outcome = schema["~standard"].validate(value);
  return outcome instanceof Promise ? outcome.then(unwrap) : unwrap(outcome);
}
