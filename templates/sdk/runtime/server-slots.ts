import type { McpServer } from "@modelcontextprotocol/server";
import type { Slot } from "./descriptors.js";
import type { Issue } from "./issue.js";
import { isRecord, readSlot, valueAt, withSlot } from "./slot-access.js";

export const slotReader =
  <T>(slot: Slot<T>) =>
  (carrier: unknown, onInvalid?: (issues: readonly Issue[]) => void): T | undefined =>
    readSlot(slot, carrier, onInvalid);

export const slotWriter =
  <T>(slot: Slot<T>) =>
  <Carrier extends object>(carrier: Carrier, value: T): Carrier =>
    withSlot(slot, carrier, value);

/** Advertises a server capability. Only the legacy handshake repeats it where older clients look. */
export const advertiser =
  <T>(slot: Slot<T>) =>
  ({ server }: McpServer, value: T): void => {
    server.registerCapabilities(withSlot(slot, {}, value));
    const { legacyPath } = slot;
    if (!legacyPath) return;
    server.use("initialize", async (request, ctx, next) => {
      const result = await next(request, ctx);
      const { capabilities } = result;
      if (!isRecord(capabilities)) return result;
      const latest = valueAt(capabilities, slot.path) as T;
      return { ...result, capabilities: withSlot({ ...slot, path: legacyPath }, capabilities, latest) };
    });
  };
