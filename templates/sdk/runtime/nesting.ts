import type { Explain, Mismatches } from "./explain.js";

/** A recursive type may hold itself this many times over. A deeper or circular value is invalid. */
export const maxNesting = 256;

/** Overlapping arms of a recursive union each read the same subtree, which is exponential unless deep results are kept. */
const rememberedFrom = 6;

const results = /* @__PURE__ */ new Map<Explain, Map<unknown, Mismatches>>();
let depth = 0;

function remembered(explain: Explain, value: unknown): Mismatches {
  const known = results.get(explain) ?? new Map<unknown, Mismatches>();
  results.set(explain, known);
  if (!known.has(value)) known.set(value, explain(value));
  return known.get(value);
}

/** Enters one more level of a recursive type. */
export function nested(explain: Explain, value: unknown): Mismatches {
  if (depth >= maxNesting) return `at most ${maxNesting} levels of nesting`;
  try {
    return ++depth > rememberedFrom && typeof value === "object"
      ? remembered(explain, value)
      : explain(value);
  } finally {
    if (--depth === 0 && results.size > 0) results.clear();
  }
}
