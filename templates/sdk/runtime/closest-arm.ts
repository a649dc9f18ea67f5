import { asArm, type Faults, isExplaining } from "./explain.js";

/** How far a value is from an arm. A missing key counts most, then a wrong literal. */
function distance(value: unknown, faults: Faults): number {
  if (typeof faults !== "object") return Infinity;
  let total = 0;
  for (const { key, inner } of faults) {
    if (key === undefined) total += distance(value, inner);
    else if (!Object.hasOwn(value as object, key)) total += 4;
    else total += inner[0] === '"' ? 3 : 2;
  }
  return total;
}

/** The faults of the arm that `value` comes closest to, or `expected` when it is like none. */
export function closest(
  value: unknown,
  expected: string,
  ...arms: [faults: Faults, name?: string][]
): Faults {
  if (!isExplaining()) return expected;
  let found: Faults = expected;
  let least = Infinity;
  for (const [faults, name] of arms) {
    const far = distance(value, faults);
    if (far < least) {
      found = asArm(faults, name);
      least = far;
    }
  }
  return found;
}
