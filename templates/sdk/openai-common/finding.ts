import type { RuleName } from "../openai/rules.js";
import type { Finding, Severity } from "../runtime/finding.js";
import type { Issue } from "../runtime/issue.js";
import { valueAt } from "../runtime/slot-access.js";

type Report = (rule: RuleName, message: string, fix: string) => Finding<RuleName>;

/** Makes findings about one subject. */
export function about(subject: string): Record<Severity, Report> {
  const of =
    (severity: Severity): Report =>
    (rule, message, fix) => ({ rule, severity, subject, message, fix });
  return { error: of("error"), warning: of("warning"), note: of("note") };
}

export const quoted = (value: unknown): string => JSON.stringify(value) ?? "nothing";

export const toolSubject = (tool: unknown): string => `tool ${quoted(valueAt(tool, ["name"]))}`;

/** The findings for the issues of a value, which `what` names. */
export const malformed = (subject: string, what: string, issues: readonly Issue[]): Finding[] =>
  issues.map((issue) =>
    about(subject).error(
      "valid-payload",
      `Invalid ${what}: ${issue.message}`,
      `Give ${issue.expected} there.`,
    ),
  );
