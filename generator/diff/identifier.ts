import type { Facts } from "../model/facts.js";
import { code } from "../text/wording.js";
import type { Change, Pair } from "./change.js";
import { noted } from "./context.js";

/**
 * Peers find each other by the identifier, so a new one breaks them all. When a capability has it as its key, the
 * finding about that capability says so already.
 */
export function diffIdentifier({ old, new: next }: Pair<Facts>, slotChanges: readonly Change[]): Change[] {
  const [was, now] = [old.identifier, next.identifier];
  if (!was || was === now || slotChanges.some(({ names }) => names?.old === was)) return [];
  if (!now)
    return [
      noted("slot", was, {
        kind: "removed",
        phrase: "is no longer stated as the identifier",
        severity: "review",
      }),
    ];
  const phrase = `is no longer the extension's identifier, which is now ${code(now)}`;
  const names = { old: was, new: now };
  return [
    noted("slot", was, { kind: "renamed", phrase, names, severity: "breaking", breaks: ["server", "host"] }),
  ];
}
