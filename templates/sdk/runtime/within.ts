import { into, type Place, report } from "./explain.js";
import { ownField } from "./fields.js";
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

type Visit = (found: unknown, at: Place | undefined) => void;

function walk(value: unknown, steps: readonly string[], from: number, visit: Visit, at?: Place): void {
  const step = steps[from];
  if (value === undefined) return;
  if (step === undefined) visit(value, at);
  else if (step === "[]") {
    if (!Array.isArray(value)) walk(value, steps, from + 1, visit, at);
    else value.forEach((item, index) => walk(item, steps, from + 1, visit, at && into(at, index)));
  } else if (isRecord(value)) {
    if (step !== "{}") walk(ownField(value, step), steps, from + 1, visit, at && into(at, step));
    else {
      for (const key of Object.keys(value)) {
        if (value[key] !== undefined) walk(key, steps, from + 1, visit, at && into(at, key));
      }
    }
  }
}

/** Whether `value` keeps the rule. Given a place, it also reports each breach. */
export function keepsWithin(rule: Within, value: unknown, at?: Place): boolean {
  const holder = valueAt(value, rule.holder);
  if (holder === undefined) return true;
  const keyed = rule.among[0] === "{}";
  let allowed: Set<unknown> | undefined;
  let kept = true;
  const visit: Visit = (found, place) => {
    const isKey = keyed && typeof found === "string";
    if (isKey && isRecord(holder) && ownField(holder, found) !== undefined) return;
    if (!allowed) {
      const values = (allowed = new Set());
      walk(holder, rule.among, 0, (choice) => values.add(choice));
    }
    if (allowed.has(found)) return;
    kept = false;
    if (at && place) report(isKey ? [...rule.holder, found].reduce(into, at) : place, rule.expected);
  };
  walk(value, rule.each, 0, visit, at);
  return kept;
}
