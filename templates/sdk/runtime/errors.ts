import type { Check, Issue } from "./issue.js";

/** What can go wrong with the extensions of any spec. */
export type ErrorCode = "unsupported" | "invalid-params" | "invalid-result" | "invalid-value";

export interface ErrorDetails {
  /** The name of the spec's rule that was broken, as on its coverage page. */
  rule?: string;
  issues?: readonly Issue[];
  cause?: unknown;
}

/** Branch on `code`, which is stable. Messages may be reworded. */
export class ExtensionError<Code extends string = ErrorCode> extends Error {
  override readonly name: string = "ExtensionError";
  readonly code: Code;
  readonly rule: string | undefined;
  readonly issues: readonly Issue[];

  constructor(code: Code, message: string, { rule, issues = [], cause }: ErrorDetails = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.rule = rule;
    this.issues = issues;
  }
}

/** The words of anything that was thrown. */
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

const issuesShown = 3;

export function describeIssues(issues: readonly Issue[]): string {
  const shown = issues.slice(0, issuesShown).map((issue) => issue.message);
  return shown.join("; ") + (issues.length > issuesShown ? "; and more" : "");
}

/** Returns `value` itself as a `T`, or throws. `what` names it in the message. */
export function assertValid<T>(
  check: Check<T>,
  value: unknown,
  what: string,
  code: ErrorCode,
  rule?: string,
): T {
  const issues = check(value);
  if (issues.length > 0) throw invalid(code, what, issues, rule);
  return value as T;
}

export const invalid = (code: ErrorCode, what: string, issues: readonly Issue[], rule = "valid-payload") =>
  new ExtensionError(code, `Invalid ${what}: ${describeIssues(issues)}`, { issues, rule });
