import type { McpServer } from "@modelcontextprotocol/server";
import { capabilityPatch } from "./capabilities.js";
import type { Slot } from "./descriptors.js";
import { isRecord, valueAt, withSlot } from "./slot-access.js";

/** Advertises a server capability. Only the legacy handshake repeats it where older clients look. */
export const advertiser =
  <T>(slot: Slot<T>) =>
  ({ server }: McpServer, value: T): void => {
    server.registerCapabilities(capabilityPatch(slot, server.getCapabilities(), value));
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
