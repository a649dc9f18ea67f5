import type { Params } from "@extgen/sdk/internal";
import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import type { McpUiHostCapabilities, McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { UiResource } from "./ui-resource.js";

/** A finished tool call, with the App that shows it. */
export interface Launch {
  readonly tool: Tool;
  readonly resource: UiResource;
  readonly arguments: Params;
  readonly result: CallToolResult;
}

/** What a profile decides when it mounts a view. */
export interface ViewSetup extends Launch {
  /** Those of MCP Apps. The spec's own are added for the platform. */
  readonly capabilities: McpUiHostCapabilities;
  readonly context: McpUiHostContext;
  /** In pixels. Defaults to no bounds. */
  readonly height?: {
    readonly min: number;
    readonly max: number;
    readonly initial: number;
    readonly ignoresZero?: boolean;
  };
  /** The schemes that `ui/open-link` opens, such as `https:`. Defaults to HTTP and HTTPS. */
  readonly linkProtocols?: readonly string[];
  /** The rule that a link with any other scheme breaks. */
  readonly linkRule?: string;
  /** How long an App may take to answer `ui/resource-teardown`, in real milliseconds. */
  readonly teardownMs?: number;
}

/** `waiting` lasts until an App has initialized. */
export type ViewState = "waiting" | "open" | "closing" | "closed";

export interface Interaction {
  /** False for an event that a script made. Defaults to true. */
  trusted?: boolean;
}
