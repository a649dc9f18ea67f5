import { asArm, type Faults, isExplaining } from "./explain.js";

/** What each fault of an object's own keys adds to its distance from an arm. */
const missingKey = 4;
const wrongLiteral = 3;
const wrongValue = 2;
/** The value is not even of the arm's kind, or its tag names another arm. */
const ruledOut = Infinity;

const expectsLiteral = (inner: Faults): boolean => typeof inner === "string" && inner.startsWith('"');

function distance(value: unknown, faults: Faults, tag: string | undefined): number {
  if (typeof faults !== "object") return ruledOut;
  let total = 0;
  for (const { key, inner } of faults) {
    if (key === undefined) total += distance(value, inner, tag);
    else if (key === tag) return ruledOut;
    else if (!Object.hasOwn(value as object, key)) total += missingKey;
    else total += expectsLiteral(inner) ? wrongLiteral : wrongValue;
  }
  return total;
}

/** Which arm of a union was meant: the faults of the one that `value` is closest to, or `expected` if it is like none. */
export function closest(
  value: unknown,
  expected: string,
  arms: readonly (readonly [faults: Faults, name?: string])[],
  tag?: string,
): Faults {
  if (!isExplaining()) return expected;
  let found: Faults = expected;
  let least = ruledOut;
  for (const [faults, name] of arms) {
    const far = distance(value, faults, tag);
    if (far < least) {
      found = asArm(faults, name);
      least = far;
    }
  }
  return found;
}
