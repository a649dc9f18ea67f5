import { type Explain, type Mismatch, mismatchesOf, maxIssues, unreadable } from "./explain.js";
import { type Issue, issueAt, noIssues, withStep } from "./issue.js";

/** The path being listed. Listing runs no one else's code, so one array serves every check. */
const steps: (string | number)[] = [];
let room = 0;
let withPaths = true;

/** Twice as quick as `slice` on a few steps. */
function pathTo(depth: number): Issue["path"] {
  // oxlint-disable-next-line unicorn/no-new-array -- the length is known
  const path = new Array<string | number>(depth);
  for (let at = 0; at < depth; at++) path[at] = steps[at] as string | number;
  return path;
}

/** As `withStep`, but spares the usual key, a short run of letters, the cost of a pattern. */
function textAt(where: string, key: string | number): string {
  if (typeof key === "number" || key === "" || key.length > 20) return withStep(where, key);
  for (let at = 0; at < key.length; at++) {
    const lower = key.charCodeAt(at) | 0x20;
    if (lower < 0x61 || lower > 0x7a) return withStep(where, key);
  }
  return where ? `${where}.${key}` : key;
}

/** `issues` and, while there is room, those of `mismatches`, which are `depth` steps down at `where`. */
function list(
  mismatches: Mismatch[],
  depth: number,
  where: string,
  outerArm?: string,
  issues?: Issue[],
): Issue[] | undefined {
  for (let at = 0; at < mismatches.length && room > 0; at++) {
    const { key, inner, arm = outerArm } = mismatches[at] as Mismatch;
    let end = depth;
    let text = where;
    if (key !== undefined) {
      steps[end++] = key;
      if (withPaths) text = textAt(where, key);
    }
    if (typeof inner !== "string") {
      issues = list(inner, end, text, arm, issues);
      continue;
    }
    room--;
    const issue = issueAt(pathTo(end), inner, arm, text);
    if (issues) addNew(issues, issue);
    else issues = [issue];
  }
  return issues;
}

/** The parts of an intersection can find the same mismatch. */
function addNew(issues: Issue[], issue: Issue): void {
  const isSame = ({ message, path }: Issue): boolean =>
    message === issue.message &&
    path.length === issue.path.length &&
    path.every((step, at) => step === issue.path[at]);
  if (!issues.some(isSame)) issues.push(issue);
}

/** `spellPaths` starts each message with its path. */
export function issuesOf(explain: Explain, value: unknown, spellPaths = true): readonly Issue[] {
  const mismatches = mismatchesOf(explain, value);
  if (mismatches === undefined) return noIssues;
  if (typeof mismatches === "string") return [issueAt([], mismatches)];
  room = maxIssues;
  withPaths = spellPaths;
  try {
    return list(mismatches, 0, "") as Issue[];
  } catch {
    return [issueAt([], unreadable)];
  }
}
