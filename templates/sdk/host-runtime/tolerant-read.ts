import { type Check, describeIssues, type Issue, parseTolerantly } from "../runtime/internal.js";
import { invalidParams } from "./host-error.js";

const isInNestedSlot = ({ path }: Issue): boolean => path.lastIndexOf("_meta", -2) > 0;

/**
 * Valid params, or an error. A malformed slot on something nested, such as one content block, is
 * reported and left out. One on the message itself is refused, since it says what to do.
 */
export function readParams<T>(
  check: Check<T>,
  params: unknown,
  method: string,
  onSkipped?: (issue: Issue) => void,
): T {
  const issues = check(params);
  if (issues.length === 0) return params as T;
  const refusal = invalidParams(`Invalid params of ${method}: ${describeIssues(issues)}`, { issues });
  if (!issues.every(isInNestedSlot)) throw refusal;
  let kept: T;
  try {
    kept = parseTolerantly(check, params, method, "invalid-params", () => {});
  } catch {
    throw refusal;
  }
  for (const issue of issues) onSkipped?.(issue);
  return kept;
}
