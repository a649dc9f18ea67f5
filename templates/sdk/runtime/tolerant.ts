import { assertValid, type ErrorCode, invalid } from "./errors.js";
import type { Check, Issue } from "./issue.js";
import type { Report } from "./live.js";

/** A check lists only its first issues, so it may take several rounds. Past this many, the value is refused. */
const maxRounds = 16;

/** Deletes the innermost `_meta` key that the issue lies in, and tells whether there was one. */
function dropMetaKey(value: unknown, { path }: Issue): boolean {
  const at = path.lastIndexOf("_meta", -2);
  if (at < 0) return false;
  const meta = path.slice(0, at + 1).reduce((holder, key) => Object(holder)[key], value);
  return Reflect.deleteProperty(Object(meta), String(path[at + 1]));
}

/**
 * Checks what another party sent. A malformed `_meta` key is reported and left out of a copy, so
 * that it doesn't cost the rest. Any other fault throws.
 */
export function parseTolerantly<T>(
  check: Check<T>,
  value: unknown,
  what: string,
  code: ErrorCode,
  report: Report,
): T {
  const found = check(value);
  if (found.length === 0) return value as T;
  const copy: unknown = structuredClone(value);
  let issues = found;
  for (
    let round = 0;
    round < maxRounds && issues.filter((issue) => dropMetaKey(copy, issue)).length > 0;
    round++
  ) {
    issues = check(copy);
  }
  const kept = assertValid(check, copy, what, code);
  report(invalid("invalid-value", what, found));
  return kept;
}
