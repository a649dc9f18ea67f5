import type { Finding } from "@extgen/sdk/internal";
import {
  type McpUiAppCapabilities,
  type McpUiDisplayMode,
  operations,
  type RuleName,
} from "@extgen/sdk/mcp-apps";

/** The modes that both the host and the App have, in the App's order. One that declares none has them all. */
export function sharedModes(
  { availableDisplayModes: offered = [] }: { availableDisplayModes?: McpUiDisplayMode[] },
  app: Pick<McpUiAppCapabilities, "availableDisplayModes"> | undefined,
): McpUiDisplayMode[] {
  return (app?.availableDisplayModes ?? offered).filter((mode) => offered.includes(mode));
}

export const undeclaredMode = (declared: readonly string[], shown: McpUiDisplayMode): Finding => ({
  rule: "declare-display-modes" satisfies RuleName,
  severity: "error",
  subject: operations.initialize.method,
  message: `The App declares the display modes ${JSON.stringify(declared)}, and here it can only be ${shown}.`,
  fix: `Lay the App out for ${shown}, and add that to its availableDisplayModes.`,
});
