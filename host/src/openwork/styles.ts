import type { McpUiStyleVariableKey } from "@extgen/sdk/mcp-apps";
import type { McpUiStyles } from "@modelcontextprotocol/ext-apps/app-bridge";
import { styleVariables } from "../core/styles.js";

const states = ["success", "warning", "danger", "info"] as const;

const sent: McpUiStyleVariableKey[] = [
  ...(["primary", "secondary", "tertiary", "inverse", ...states] as const).map(
    (name) => `--color-background-${name}` as const,
  ),
  ...(["primary", "secondary", "inverse", ...states] as const).map((name) => `--color-text-${name}` as const),
  ...(["primary", "secondary", ...states] as const).map((name) => `--color-border-${name}` as const),
  "--border-radius-lg",
  "--shadow-sm",
  "--font-sans",
];

/** Only those that OpenWork sends, though the official type wants every one. */
export const variables = Object.fromEntries(sent.map((name) => [name, styleVariables[name]])) as McpUiStyles;
