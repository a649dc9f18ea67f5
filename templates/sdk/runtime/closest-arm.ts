import { asArm, type Mismatches, isExplaining } from "./explain.js";

/** What each mismatch of an object's own keys adds to its distance from an arm. */
const missingKey = 4;
const wrongLiteral = 3;
const wrongValue = 2;
/** The value is not even of the arm's kind, or its tag names another arm. */
const ruledOut = Infinity;

const expectsLiteral = (inner: Mismatches): boolean => typeof inner === "string" && inner.startsWith('"');

function distance(value: unknown, mismatches: Mismatches, tag: string | undefined): number {
  if (typeof mismatches !== "object") return ruledOut;
  let total = 0;
  for (const { key, inner } of mismatches) {
    if (key === undefined) total += distance(value, inner, tag);
    else if (key === tag) return ruledOut;
    else if (!Object.hasOwn(value as object, key)) total += missingKey;
    else total += expectsLiteral(inner) ? wrongLiteral : wrongValue;
  }
  return total;
}

/** Which arm of a union was meant: the mismatches of the one that `value` is closest to, or `expected` if it is like none. */
export function closest(
  value: unknown,
  expected: string,
  arms: readonly (readonly [mismatches: Mismatches, name?: string])[],
  tag?: string,
): Mismatches {
  if (!isExplaining()) return expected;
  let found: Mismatches = expected;
  let least = ruledOut;
  for (const [mismatches, name] of arms) {
    const far = distance(value, mismatches, tag);
    if (far < least) {
      found = asArm(mismatches, name);
      least = far;
    }
  }
  return found;
}
