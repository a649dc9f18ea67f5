import type { Colors } from "picocolors/types.js";
import { type GridRow, type Status, statuses } from "../report.js";

type Tint = Exclude<keyof Colors, "isColorSupported">;

export const looks: Record<Status, { mark: string; meaning: string; tint: Tint }> = {
  seen: { mark: "✓", meaning: "seen working", tint: "green" },
  ok: { mark: "o", meaning: "accepted", tint: "green" },
  click: { mark: "c", meaning: "needs a click", tint: "cyan" },
  partial: { mark: "~", meaning: "in part", tint: "cyan" },
  unsupported: { mark: "-", meaning: "not supported", tint: "dim" },
  warning: { mark: "!", meaning: "warning", tint: "yellow" },
  error: { mark: "✗", meaning: "error", tint: "red" },
};

/** The statuses that these rows have, best first. */
export function legendOf(rows: readonly GridRow[]): Status[] {
  const used = new Set(rows.flatMap(({ cells }) => Object.values(cells)));
  return statuses.toReversed().filter((status) => used.has(status));
}
