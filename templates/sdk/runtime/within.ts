import { add, type Explain, type Mismatch, type Mismatches, isFull } from "./explain.js";
import { hasOwn, ownField, ownFields } from "./fields.js";
import { isRecord, valueAt } from "./slot-access.js";

/**
 * A rule across fields: every value at `each` is also at `among`. A step is a key, `[]` for the
 * items of an array or `{}` for the keys of an object.
 */
export interface Within {
  readonly each: readonly string[];
  /** The rule holds when nothing stands here. */
  readonly holder: readonly string[];
  /** From `holder`. */
  readonly among: readonly string[];
  readonly expected: string;
}

function walk(value: unknown, steps: readonly string[], from: number, explain: Explain): Mismatches {
  const step = steps[from];
  if (value === undefined) return undefined;
  if (step === undefined) return explain(value);
  const next = (inner: unknown): Mismatches => walk(inner, steps, from + 1, explain);
  let mismatches: Mismatch[] | undefined;
  if (step === "[]") {
    if (!Array.isArray(value)) return next(value);
    value.forEach((item, index) => (mismatches = add(mismatches, index, next(item))));
  } else if (isRecord(value)) {
    if (step !== "{}") return add(undefined, step, next(ownField(value, step)));
    for (const key of Object.keys(value))
      if (value[key] !== undefined) mismatches = add(mismatches, key, next(key));
  }
  return mismatches;
}

export function unlistedValues({ each, holder, among, expected }: Within, value: unknown): Mismatches {
  const held = valueAt(value, holder);
  if (held === undefined) return undefined;
  // A dictionary is asked for each key, so that it is not walked again.
  const dictionary = among.length === 1 && among[0] === "{}" && isRecord(held) ? held : undefined;
  const allowed = new Set<unknown>();
  if (!dictionary) walk(held, among, 0, (choice) => void allowed.add(choice));
  let missing: Mismatch[] | undefined;
  const others = walk(value, each, 0, (found) => {
    const isKey = dictionary && typeof found === "string" && ownField(dictionary, found) !== undefined;
    if (isKey || allowed.has(found)) return undefined;
    if (among[0] !== "{}" || typeof found !== "string") return expected;
    missing = add(missing, found, expected);
    return undefined;
  });
  return add(
    holder.reduceRight((inner, key) => add(undefined, key, inner), missing),
    undefined,
    others,
  );
}

/** The commonest such rule, made quick: each key of a dictionary is one of `held`. */
export interface KeyRule {
  /** Undefined when the rule holds trivially. */
  readonly held: Record<string, unknown> | undefined;
  readonly expected: string;
  mismatches: Mismatch[] | undefined;
}

export function keyRule(held: unknown, expected: string): KeyRule {
  const fields = isRecord(held) ? ownFields(held, held.constructor) : held === undefined ? undefined : {};
  return { held: fields, expected, mismatches: undefined };
}

/** Applies the rule to one key, so that the loop which checks the dictionary's values can do both. */
export function demandKey(rule: KeyRule, dictionary: Record<string, unknown>, key: string): void {
  const { held } = rule;
  if (!held) return;
  const found = held[key];
  // All that can still be inherited is the built-in methods and `__proto__`.
  const inherited = (typeof found === "function" || typeof found === "object") && !hasOwn(held, key);
  if (
    (found === undefined || inherited) &&
    ownField(dictionary, key) !== undefined &&
    !isFull(rule.mismatches)
  )
    rule.mismatches = add(rule.mismatches, key, rule.expected);
}

/** For a dictionary that no loop of its own walks. */
export function demandKeys(rule: KeyRule, dictionary: unknown): Mismatches {
  if (isRecord(dictionary)) for (const key in dictionary) demandKey(rule, dictionary, key);
  return rule.mismatches;
}
