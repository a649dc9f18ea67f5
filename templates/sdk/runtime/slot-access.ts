import type { Slot, SlotPlace } from "./descriptors.js";
import { assertValid, ExtensionError } from "./errors.js";
import type { Issue } from "./issue.js";

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** The value at `path`, through own properties only. */
export function valueAt(holder: unknown, path: readonly string[]): unknown {
  let value = holder;
  for (const key of path) value = isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return value;
}

/** The items at `path`, or none when no list stands there. */
export function listAt(holder: unknown, path: readonly string[]): readonly unknown[] {
  const value = valueAt(holder, path);
  return Array.isArray(value) ? value : [];
}

/** The vendor key, which is the last step of a slot's path. */
export const keyOf = ({ path }: Pick<Slot, "path">): string => path.at(-1) ?? "";

/** What stands in the slot, valid or not. */
export function rawSlot(slot: SlotPlace, carrier: unknown): unknown {
  const value = valueAt(carrier, slot.path);
  return value === undefined && slot.legacyPath ? valueAt(carrier, slot.legacyPath) : value;
}

/** The slot's value. One that is malformed is reported and reads as absent. */
export function readSlot<T>(
  slot: Slot<T>,
  carrier: unknown,
  onInvalid?: (issues: readonly Issue[], slot: Slot) => void,
): T | undefined {
  const value = rawSlot(slot, carrier);
  if (value === undefined) return undefined;
  slot.guard?.(Object(carrier));
  const issues = slot.check(value);
  if (issues.length === 0) return value as T;
  onInvalid?.(issues, slot);
  return undefined;
}

function replaced(holder: unknown, [key, ...rest]: readonly string[], value: unknown): unknown {
  if (key === undefined) return value;
  const inner = replaced(valueAt(holder, [key]), rest, value);
  const copy = { ...(isRecord(holder) && holder), [key]: inner };
  if (inner === undefined) delete copy[key];
  return copy;
}

/** A copy of `carrier` with the slot set. Throws, quoting `rule`, when `value` is not valid there. */
export function withSlot<Carrier extends object, T>(
  slot: SlotPlace<T>,
  carrier: Carrier,
  value: NoInfer<T>,
  rule?: string,
): Carrier {
  const name = slot.path.join(".");
  if (slot.blockTypes && !slot.blockTypes.some((type) => type === valueAt(carrier, ["type"]))) {
    throw new ExtensionError(
      "invalid-value",
      `${name} goes only on ${slot.blockTypes.join(" and ")} blocks`,
      { rule: "valid-payload" },
    );
  }
  return replaced(carrier, slot.path, assertValid(slot.check, value, name, "invalid-value", rule)) as Carrier;
}

export function withoutSlot<Carrier extends object>(slot: Slot, carrier: Carrier): Carrier {
  return valueAt(carrier, slot.path) === undefined
    ? carrier
    : (replaced(carrier, slot.path, undefined) as Carrier);
}
