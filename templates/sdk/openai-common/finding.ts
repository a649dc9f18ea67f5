import type { RuleName } from "../openai/rules.js";
import type { Issue } from "../runtime/issue.js";
import { valueAt } from "../runtime/slot-access.js";

/** One way in which what a server declares breaks the spec, or goes beyond it. */
export interface Finding {
  rule: RuleName;
  severity: "error" | "warning" | "note";
  /** What it is about, such as `tool "search"`. */
  subject: string;
  message: string;
  fix: string;
}

type Report = (rule: RuleName, message: string, fix: string) => Finding;

/** Makes findings about one subject. */
export function about(subject: string): Record<Finding["severity"], Report> {
  const of =
    (severity: Finding["severity"]): Report =>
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
