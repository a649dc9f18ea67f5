import type { Finding } from "@extgen/sdk/internal";

/** Something that went wrong, in the words that the page shows. */
export interface AppFinding extends Finding {
  /** The directive of the CSP that blocked a load. */
  readonly directive?: string;
  /** What was blocked, or failed to load. */
  readonly address?: string;
  /** Where in the App's code it arose, such as "line 3, column 7 of ui://notes/app". */
  readonly location?: string | undefined;
  /** A stack trace, or the frame's policy. */
  readonly detail?: string | undefined;
  /** The reference host of MCP Apps would have allowed it. */
  readonly referenceAllows?: boolean;
  /** It came of the server being away, and is over once that is back. */
  readonly isOutage?: boolean;
}

/** Repeats of a finding have one key. */
export const keyOfFinding = ({ rule, subject, message }: Finding): string =>
  JSON.stringify([rule, subject, message]);

/** A browser reports missing code only after the errors that its absence caused. */
function rankOf({ rule, severity, directive = "", subject }: AppFinding): number {
  const isMissingCode =
    /^(?:script|worker)-src/.test(directive) || (rule === "failed-load" && subject === "script");
  if (severity === "error") return isMissingCode ? 0 : 1;
  return isMissingCode ? 2 : 3;
}

/** The likeliest cause first, and otherwise in the order in which they arose. */
export const byCause = (findings: Iterable<AppFinding>): AppFinding[] =>
  [...findings].sort((a, b) => rankOf(a) - rankOf(b));
