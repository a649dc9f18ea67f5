import { isDeepStrictEqual } from "node:util";
import { type Finding, keyOf, rawSlot, type Slot } from "@extgen/sdk/internal";
import type { RuleName } from "@extgen/sdk/openai";
import type { Eras } from "../../check/family.js";
import { misplacedCapability } from "../capability-place.js";

const shown = (value: unknown): string => JSON.stringify(value) ?? "absent";

/** Whether a capability stands in the right place, and is the same in both eras. */
export function compareEras(slot: Slot, { modern, legacy }: Eras): Finding[] {
  if (!modern) return [];
  const misplaced = misplacedCapability(slot, modern);
  if (misplaced.length > 0) return misplaced;
  const subject = `capability ${JSON.stringify(keyOf(slot))}`;
  const now = rawSlot(slot, modern.capabilities);
  const before = rawSlot(slot, legacy?.capabilities);
  if (!legacy || isDeepStrictEqual(now, before)) return [];
  return [
    {
      rule: "capability-in-both-eras" satisfies RuleName,
      severity: "warning",
      subject,
      message: `It is ${shown(now)} on MCP ${modern.protocolVersion}, but ${shown(before)} on ${legacy.protocolVersion}.`,
      fix: "Advertise the same value in server/discover and in initialize.",
    },
  ];
}
