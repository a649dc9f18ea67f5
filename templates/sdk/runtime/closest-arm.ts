import { asArm, type Explain, type Finding, findingsOf, type Place, report } from "./explain.js";
import { ownField } from "./fields.js";
import { isRecord } from "./slot-access.js";

/** How far `value` is from an arm. Each key counts once: most when missing, then when a wrong literal. */
function distance(value: unknown, start: Place, findings: readonly Finding[]): number {
  let total = 0;
  let lastKey: unknown;
  for (const { at, expected } of findings) {
    let step = at;
    while (step.parent && step.parent.parent !== start.parent) step = step.parent;
    if (!step.parent) return Infinity;
    if (step.key === lastKey) continue;
    lastKey = step.key;
    if (isRecord(value) && ownField(value, `${step.key}`) === undefined) total += 4;
    else total += step === at && expected.startsWith('"') ? 3 : 2;
  }
  return total;
}

/** Reports the issues of the arm that `value` comes closest to, or `expected` when it is like none. */
export function explainClosest(
  value: unknown,
  at: Place,
  expected: string,
  arms: readonly (readonly [explain: Explain, name?: string])[],
): void {
  let closest: Finding[] = [{ at, expected }];
  let least = Infinity;
  for (const [explain, name] of arms) {
    const findings = findingsOf(explain, value, asArm(at, name ?? at.arm, []));
    const far = distance(value, at, findings);
    if (far < least) {
      closest = findings;
      least = far;
    }
  }
  for (const finding of closest) report(asArm(finding.at, finding.at.arm, at.findings), finding.expected);
}
