import type { Operation, Slot } from "./descriptors.js";
import { ExtensionError } from "./errors.js";
import { isRecord, rawSlot, readSlot, valueAt, withSlot } from "./slot-access.js";

export type Side = "client" | "server";

/** The capability that `side` must have advertised to be sent the operation. */
export const gateOf = ({ capability }: Operation, side: Side): Slot | undefined =>
  capability?.carrier === `${side}-capabilities` ? capability : undefined;

/** The error to throw when `side`, which has these capabilities, may not be sent the operation. */
export function missingCapability(
  operation: Operation,
  side: Side,
  capabilities: unknown,
): ExtensionError | undefined {
  const { method, setting } = operation;
  const gate = gateOf(operation, side);
  if (!gate) return undefined;
  const value = readSlot(gate, capabilities);
  // The official packages drop a field that a spec adds to one of MCP's own capabilities, so its absence says nothing.
  if (value === undefined && !["extensions", "experimental"].includes(gate.path[0] ?? "")) return undefined;
  if (value !== undefined && value !== false && (!setting || valueAt(value, [setting]))) return undefined;
  const name = gate.path.join(".") + (setting ? ` with ${setting}` : "");
  const message = `${method} needs the ${side} capability ${name}, which this ${side} lacks.`;
  return new ExtensionError("unsupported", message, { rule: "capability-required" });
}

const firstValid = (slot: Slot, values: readonly unknown[]): unknown =>
  values.find((value) => slot.check(value).length === 0);

/** The value that claims a capability and none of its options. One that has required fields has none. */
export const plainValue = (slot: Slot): unknown => firstValid(slot, [{}, true]);

/** What `gate` must hold for the operation to be served, or `undefined` if the capabilities hold that already. */
export function valueToAdvertise({ method, setting }: Operation, gate: Slot, capabilities: unknown): unknown {
  const current = rawSlot(gate, capabilities);
  if (current !== undefined && (!setting || valueAt(current, [setting]) !== undefined)) return undefined;
  const value = setting
    ? firstValid(
        gate,
        [true, {}].map((on) => ({ ...(isRecord(current) && current), [setting]: on })),
      )
    : plainValue(gate);
  if (value !== undefined) return value;
  const message = `Advertise the capability ${gate.path.join(".")} before serving its ${method}.`;
  throw new ExtensionError("invalid-declaration", message, { rule: "capability-required" });
}

/** The argument of `registerCapabilities` that sets a slot. That function merges two levels, and replaces the rest. */
export function capabilityPatch<T>(slot: Slot<T>, capabilities: object, value: T): object {
  const steps = slot.path.slice(0, 2);
  const replaced = valueAt(withSlot(slot, capabilities, value), steps);
  return steps.reduceRight((inner, key) => ({ [key]: inner }), replaced) as object;
}
