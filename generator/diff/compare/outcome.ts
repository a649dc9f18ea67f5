import type { Json } from "../../schema/schema.js";

export interface Found {
  value: Json;
  /** How many values it is made of, when more than one. */
  size?: number;
}

/** The end of a search for a value: one was found, there is provably none, or neither could be shown. */
export type Outcome = Found | "none" | "unknown";

export const isFound = (outcome: Outcome | undefined): outcome is Found => typeof outcome === "object";

/** The first value that a branch finds. There is none only if every branch proves it. */
export function firstFound<T>(branches: Iterable<T>, search: (branch: T) => Outcome): Outcome {
  let result: Outcome = "none";
  for (const branch of branches) {
    const outcome = search(branch);
    if (isFound(outcome)) return outcome;
    if (outcome === "unknown") result = outcome;
  }
  return result;
}
