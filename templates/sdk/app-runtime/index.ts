// What `app` exports whatever the specs are.
export type {
  McpUiDisplayMode as DisplayMode,
  McpUiHostContext as HostContext,
} from "../app-standard/types/index.js";
export { ExtensionError } from "../runtime/errors.js";
export type { Live } from "../runtime/live.js";
export type { ExtendOptions } from "./client.js";
export type { ConnectOptions } from "./connect.js";
export type { AppErrorCode } from "./connection.js";
export { createDraft } from "./draft.js";
export type * from "./draft-types.js";
export { applyHostStyles } from "./host-styles.js";
export type { RequestOptions, Transport } from "./json-rpc.js";
export type { AppLike } from "./official-app.js";
export type {
  CallableToolName,
  ToolCallResult,
  ToolInput,
  ToolName,
  ToolOutput,
  ToolResult,
} from "./tool-types.js";
