/** Worst first. */
export const severities = ["error", "warning", "note"] as const;

export type Severity = (typeof severities)[number];

/** A rule that something breaks. Each `lint` function, the hosts and `check` report in this shape. */
export interface Finding<Rule extends string = string> {
  /** Its name on the spec's coverage page. */
  readonly rule: Rule;
  readonly severity: Severity;
  /** What it is about, such as `tool "search"`. */
  readonly subject: string;
  readonly message: string;
  readonly fix: string;
}
