import * as slots from "../openwork/slots.js";
import { rawSlot } from "../runtime/slot-access.js";
import type { OpenWorkFinding } from "./finding.js";

/** The keys of a result's `_meta` that only the gateway may set. */
export const reservedSlots = [slots.mcpApp, slots.serverTools, slots.schemaGuidance];

/** Checks a result as its server gave it. */
export const lintReservedKeys = (toolName: string, result: unknown): OpenWorkFinding[] =>
  reservedSlots
    .filter((slot) => rawSlot(slot, result) !== undefined)
    .map(({ path }) => ({
      rule: "reserved-meta-keys",
      severity: "warning",
      subject: toolName,
      message: `The result sets _meta["${path.at(-1)}"], which is reserved for the gateway.`,
      fix: "Use a key with a prefix of your own.",
    }));
