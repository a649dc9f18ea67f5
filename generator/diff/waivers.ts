import * as z from "zod/mini";
import type { Reporter } from "../diagnostics/reporter.js";
import { readSource } from "../markdown/read-source.js";
import { parseVersioned } from "../spec/versioned-json.js";

/** The reason given for each waived change, by its id. */
export type Waivers = ReadonlyMap<string, string>;

const waiverFile = {
  name: "waiver file",
  shape: z.strictObject({
    formatVersion: z.literal(1),
    waivers: z.array(z.strictObject({ id: z.string(), reason: z.string() })),
  }),
};

export function readWaivers(file: string, reporter: Reporter): Waivers | undefined {
  const source = readSource(file, reporter);
  const parsed = source && parseVersioned(waiverFile, source, reporter);
  if (!parsed) return undefined;
  const reasons = new Map<string, string>();
  for (const { id, reason } of parsed.waivers) {
    if (!reason.trim()) reporter.report("waiver-without-reason", undefined, { file, id });
    if (reasons.has(id)) reporter.report("waiver-repeated", undefined, { file, id });
    reasons.set(id, reason);
  }
  return reasons;
}
