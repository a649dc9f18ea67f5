import type { Slot } from "./descriptors.js";
import type { Issue } from "./issue.js";
import { readSlot, withSlot } from "./slot-access.js";

export const slotReader =
  <T>(slot: Slot<T>) =>
  (carrier: unknown, onInvalid?: (issues: readonly Issue[]) => void): T | undefined =>
    readSlot(slot, carrier, onInvalid);

export const slotWriter =
  <T>(slot: Slot<T>) =>
  <Carrier extends object>(carrier: Carrier, value: T): Carrier =>
    withSlot(slot, carrier, value);
