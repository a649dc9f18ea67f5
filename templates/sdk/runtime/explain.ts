import { type Issue, issueAt } from "./issue.js";

/** A check lists no more issues than this. */
export const maxIssues = 50;

/** Where the second pass stands in a value. Paths are spelt out only for what it finds. */
export interface Place {
  readonly parent: Place | undefined;
  readonly key: string | number;
  /** The innermost arm of a union that the value is being read as. */
  readonly arm: string | undefined;
  readonly findings: Finding[];
}

export interface Finding {
  readonly at: Place;
  readonly expected: string;
}

/** The second pass of a validator. It reports nothing for a valid value. */
export type Explain = (value: unknown, at: Place) => void;

export const into = (at: Place, key: string | number): Place => ({
  parent: at,
  key,
  arm: at.arm,
  findings: at.findings,
});

export const asArm = (at: Place, arm: string | undefined, findings = at.findings): Place => ({
  parent: at.parent,
  key: at.key,
  arm,
  findings,
});

export function report(at: Place, expected: string): void {
  // Unwinds to `findingsOf`, so that the rest of a huge value is not read.
  if (at.findings.push({ at, expected }) >= maxIssues) throw at;
}

export function findingsOf(explain: Explain, value: unknown, at: Place): Finding[] {
  try {
    explain(value, at);
  } catch {
    // Enough was found, or a getter threw. What was found so far stands.
  }
  return at.findings;
}

function pathOf({ parent, key }: Place): (string | number)[] {
  if (!parent) return [];
  const path = pathOf(parent);
  path.push(key);
  return path;
}

/** The issues of a value that the first pass refused. There is always at least one. */
export function issuesOf(explain: Explain, value: unknown): Issue[] {
  const issues: Issue[] = [];
  const root = { parent: undefined, key: "", arm: undefined, findings: [] };
  for (const { at, expected } of findingsOf(explain, value, root)) {
    const issue = issueAt(pathOf(at), expected, at.arm);
    // The parts of an intersection can find the same fault.
    if (!issues.some(({ message }) => message === issue.message)) issues.push(issue);
  }
  return issues.length > 0 ? issues : [issueAt([], "data that can be read")];
}
