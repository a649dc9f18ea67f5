// Holds the types of the bundled MCP Apps spec assignable to and from those of the official package.
import type * as Ours from "@extgen/sdk/mcp-apps";
import type * as Theirs from "@modelcontextprotocol/ext-apps";

/** Compiles only when each of the two is assignable to the other. */
type Same<A extends B, B extends C, C = A> = [A, B, C];

/** The package types every style variable as present but perhaps `undefined`. On the wire, such a key is absent. */
type Styles = Omit<Theirs.McpUiHostStyles, "variables"> & { variables?: Partial<Theirs.McpUiStyles> };
type With<T, Fields> = { [Key in keyof T]: Key extends keyof Fields ? Fields[Key] : T[Key] };
type HostContext = With<Theirs.McpUiHostContext, { styles: Styles }>;

type Params<Message extends { params?: unknown }> = NonNullable<Message["params"]>;

export type Values = [
  Same<Ours.McpUiTheme, Theirs.McpUiTheme>,
  Same<Ours.McpUiDisplayMode, Theirs.McpUiDisplayMode>,
  Same<Ours.McpUiStyleVariableKey, Theirs.McpUiStyleVariableKey>,
  Same<Ours.McpUiStyles, Partial<Theirs.McpUiStyles>>,
  Same<Ours.McpUiHostCss, Theirs.McpUiHostCss>,
  Same<Ours.McpUiHostStyles, Styles>,
  Same<Ours.McpUiHostContext, HostContext>,
  Same<Ours.McpUiHostCapabilities, Theirs.McpUiHostCapabilities>,
  Same<Ours.McpUiAppCapabilities, Theirs.McpUiAppCapabilities>,
  Same<Ours.McpUiClientCapabilities, Theirs.McpUiClientCapabilities>,
  Same<Ours.McpUiSupportedContentBlockModalities, Theirs.McpUiSupportedContentBlockModalities>,
  Same<Ours.McpUiResourceCsp, Theirs.McpUiResourceCsp>,
  Same<Ours.McpUiResourcePermissions, Theirs.McpUiResourcePermissions>,
  Same<Ours.McpUiResourceMeta, Theirs.McpUiResourceMeta>,
  Same<Ours.McpUiToolVisibility, Theirs.McpUiToolVisibility>,
  Same<Ours.McpUiEntrypoint, Theirs.McpUiEntrypoint>,
  Same<Ours.McpUiToolMeta, Theirs.McpUiToolMeta>,
];

export type Messages = [
  Same<Ours.McpUiInitializeParams, Params<Theirs.McpUiInitializeRequest>>,
  Same<Ours.McpUiInitializeResult, With<Theirs.McpUiInitializeResult, { hostContext: HostContext }>>,
  Same<Ours.McpUiInitializedParams, Params<Theirs.McpUiInitializedNotification>>,
  Same<Ours.McpUiOpenLinkParams, Params<Theirs.McpUiOpenLinkRequest>>,
  Same<Ours.McpUiOpenLinkResult, Theirs.McpUiOpenLinkResult>,
  Same<Ours.McpUiDownloadFileParams, Params<Theirs.McpUiDownloadFileRequest>>,
  Same<Ours.McpUiDownloadFileResult, Theirs.McpUiDownloadFileResult>,
  Same<Ours.McpUiMessageParams, Params<Theirs.McpUiMessageRequest>>,
  Same<Ours.McpUiMessageResult, Theirs.McpUiMessageResult>,
  Same<Ours.McpUiRequestDisplayModeParams, Params<Theirs.McpUiRequestDisplayModeRequest>>,
  Same<Ours.McpUiRequestDisplayModeResult, Theirs.McpUiRequestDisplayModeResult>,
  Same<Ours.McpUiUpdateModelContextParams, Params<Theirs.McpUiUpdateModelContextRequest>>,
  Same<Ours.McpUiSizeChangedParams, Params<Theirs.McpUiSizeChangedNotification>>,
  Same<Ours.McpUiRequestTeardownParams, Params<Theirs.McpUiRequestTeardownNotification>>,
  Same<Ours.McpUiToolInputParams, Params<Theirs.McpUiToolInputNotification>>,
  Same<Ours.McpUiToolInputPartialParams, Params<Theirs.McpUiToolInputPartialNotification>>,
  Same<Ours.CallToolResult, Params<Theirs.McpUiToolResultNotification>>,
  Same<Ours.McpUiToolCancelledParams, Params<Theirs.McpUiToolCancelledNotification>>,
  Same<Ours.McpUiResourceTeardownParams, Params<Theirs.McpUiResourceTeardownRequest>>,
  Same<Ours.McpUiResourceTeardownResult, Theirs.McpUiResourceTeardownResult>,
  Same<Ours.McpUiSandboxProxyReadyParams, Params<Theirs.McpUiSandboxProxyReadyNotification>>,
  Same<Ours.McpUiSandboxResourceReadyParams, Params<Theirs.McpUiSandboxResourceReadyNotification>>,
];

/** An optional field that one side lacks is still assignable, so the fields are compared too. */
type Fields<T> = keyof { [Key in keyof T as string extends Key ? never : Key]: 0 };

export type NoFieldIsMissing = [
  Same<Fields<Ours.McpUiHostContext>, Fields<Theirs.McpUiHostContext>>,
  Same<Fields<Ours.McpUiHostCapabilities>, Fields<Theirs.McpUiHostCapabilities>>,
  Same<Fields<Ours.McpUiAppCapabilities>, Fields<Theirs.McpUiAppCapabilities>>,
  Same<Fields<Ours.McpUiResourceMeta>, Fields<Theirs.McpUiResourceMeta>>,
  Same<Fields<Ours.McpUiToolMeta>, Fields<Theirs.McpUiToolMeta>>,
];

// @ts-expect-error A wider type is not the same.
export type Wider = Same<Ours.McpUiTheme, string>;
// @ts-expect-error Nor is a narrower one.
export type Narrower = Same<Ours.McpUiTheme, "dark">;
