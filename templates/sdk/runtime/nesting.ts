import { type Explain, type Place, report } from "./explain.js";

/** A recursive type may hold itself this many times over. A deeper or circular value is invalid. */
export const maxNesting = 256;

// Overlapping arms of a recursive union would each read the same subtree, which is exponential.
// So the first pass remembers its verdicts on deep values, and the second has a budget.
const rememberedFrom = 6;
const maxExplained = 10_000;

type Fits = (value: unknown) => boolean;

const verdicts = /* @__PURE__ */ new Map<Fits, Map<unknown, boolean>>();
let depth = 0;
let explained = 0;

function leave(): void {
  if (--depth > 0) return;
  explained = 0;
  if (verdicts.size > 0) verdicts.clear();
}

function remembered(fits: Fits, value: unknown): boolean {
  const known = verdicts.get(fits) ?? new Map<unknown, boolean>();
  verdicts.set(fits, known);
  const verdict = known.get(value) ?? fits(value);
  known.set(value, verdict);
  return verdict;
}

/** The first pass of a recursive type. */
export function fitsNested(fits: Fits, value: unknown): boolean {
  if (depth >= maxNesting) return false;
  try {
    return ++depth > rememberedFrom && typeof value === "object" ? remembered(fits, value) : fits(value);
  } finally {
    leave();
  }
}

/** The second pass of a recursive type. */
export function explainNested(fits: Fits, explain: Explain, value: unknown, at: Place): void {
  if (depth >= maxNesting) return report(at, `at most ${maxNesting} levels of nesting`);
  if (fitsNested(fits, value)) return;
  try {
    depth++;
    if (++explained > maxExplained) report(at, "a valid value");
    else explain(value, at);
  } finally {
    leave();
  }
}
