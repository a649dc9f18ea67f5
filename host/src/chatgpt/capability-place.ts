import { type Finding, keyOf, rawSlot, type Slot, valueAt } from "@extgen/sdk/internal";
import type { RuleName } from "@extgen/sdk/openai";
import type { ServerInfo } from "../core/server-link.js";

/** The finding for a server's capability that stands only where an older protocol has it. */
export function misplacedCapability(
  slot: Slot,
  { era, capabilities, protocolVersion }: ServerInfo,
): Finding[] {
  const isMisplaced = rawSlot(slot, capabilities) !== valueAt(capabilities, slot.path);
  if (era === "legacy" || !isMisplaced) return [];
  return [
    {
      rule: "capability-place" satisfies RuleName,
      severity: "error",
      subject: `capability ${JSON.stringify(keyOf(slot))}`,
      message: `On MCP ${protocolVersion} it is only under ${slot.legacyPath?.[0]}, which counts only on earlier versions.`,
      fix: `Advertise it under ${slot.path[0]}, which counts on all of them.`,
    },
  ];
}
