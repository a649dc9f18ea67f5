import { add, type Explain, type Fault, type Faults, isFull } from "./explain.js";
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

function walk(value: unknown, steps: readonly string[], from: number, explain: Explain): Faults {
  const step = steps[from];
  if (value === undefined) return undefined;
  if (step === undefined) return explain(value);
  const next = (inner: unknown): Faults => walk(inner, steps, from + 1, explain);
  let faults: Fault[] | undefined;
  if (step === "[]") {
    if (!Array.isArray(value)) return next(value);
    value.forEach((item, index) => (faults = add(faults, index, next(item))));
  } else if (isRecord(value)) {
    if (step !== "{}") return add(undefined, step, next(ownField(value, step)));
    for (const key of Object.keys(value)) if (value[key] !== undefined) faults = add(faults, key, next(key));
  }
  return faults;
}

export function unlistedValues({ each, holder, among, expected }: Within, value: unknown): Faults {
  const held = valueAt(value, holder);
  if (held === undefined) return undefined;
  const allowed = new Set<unknown>();
  walk(held, among, 0, (choice) => void allowed.add(choice));
  let missing: Fault[] | undefined;
  const others = walk(value, each, 0, (found) => {
    if (allowed.has(found)) return undefined;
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

/** The commonest such rule, made quick: each key of `wanted` is one of `held`. */
export function missingKeys(wanted: unknown, held: unknown, expected: string): Faults {
  if (!isRecord(wanted) || held === undefined) return undefined;
  const present = isRecord(held) ? ownFields(held, held.constructor) : {};
  let faults: Fault[] | undefined;
  for (const key in wanted) {
    const found = present[key];
    // All that can still be inherited is the built-in methods and `__proto__`.
    const inherited = (typeof found === "function" || typeof found === "object") && !hasOwn(present, key);
    if ((found !== undefined && !inherited) || ownField(wanted, key) === undefined) continue;
    faults = add(faults, key, expected);
    if (isFull(faults)) break;
  }
  return faults;
}
