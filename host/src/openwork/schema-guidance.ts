import { type ArgumentMismatch, argumentMismatches, type Params } from "@extgen/sdk/internal";
import type { SchemaGuidance } from "@extgen/sdk/openwork";
import type { Tool } from "@modelcontextprotocol/client";

const maxWarnings = 20;

const missing = { code: "missing_argument", suggestedAction: "Pass it next time." };
const advice: Record<ArgumentMismatch["code"], typeof missing> = {
  missing,
  "too-few": missing,
  empty: missing,
  unknown: { code: "unknown_argument", suggestedAction: "Leave it out next time." },
  "wrong-type": { code: "wrong_type", suggestedAction: "Pass that type next time." },
};

/** Advice on arguments that don't fit a tool's schema. It never stops a call. */
export function schemaGuidanceFor(tool: Tool, args: Params): SchemaGuidance | undefined {
  const warnings = argumentMismatches(tool, args)
    .slice(0, maxWarnings)
    .map(({ code, reason }) => ({ ...advice[code], message: `The tool's schema differs: ${reason}.` }));
  if (warnings.length === 0) return undefined;
  const message =
    "The arguments don't match the tool's schema. The tool ran; don't repeat a call that succeeded.";
  return { advisory: true, providerCallAttempted: true, message, warnings };
}
