import type { Handlers, SpecCapability } from "@extgen/sdk/host";
import type { CallContext, HostSpec, Issue } from "@extgen/sdk/internal";
import type { AuthInfo, ClientCapabilities, Implementation } from "@modelcontextprotocol/client";
import type { McpUiHostCapabilities, McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Clock } from "./clock.js";
import type { FramePolicy } from "./frame-policy.js";
import type { Ids } from "./ids.js";
import type { Era, Protocol } from "./server-session.js";
import type { ServerSource } from "./server-source.js";
import type { View } from "./view.js";

/** What sets one host apart, as data. Its policies are the methods that it overrides in `Host` and `View`. */
export interface Profile {
  readonly name: string;
  /** Its name for people. */
  readonly title: string;
  readonly hostInfo: Implementation;
  /** The generated tables of its specs, which gate operations and supply the specs' capabilities. */
  readonly specs: readonly HostSpec[];
  readonly frame: FramePolicy;
  /** The eras of MCP that it speaks to a server. */
  readonly eras: readonly Era[];
  /** The HTTP statuses of a handshake after which it tries the SSE transport of older MCP. */
  readonly sseFallback?: readonly number[];
  /** Whether it takes `nextCursor: ""` for the end of a list. */
  readonly emptyCursorEnds?: boolean;
  /** Its column of the spec's support table. */
  readonly platform?: string;
  /** Advertised to servers, beside MCP Apps and the spec's own. */
  readonly clientCapabilities?: ClientCapabilities;
  /** The rule that a malformed slot breaks, where that is more exact than `valid-payload`. */
  readonly ruleOfSkipped?: (issue: Issue) => string | undefined;
}

export interface HandlerContext extends CallContext {
  /** The view of the App that sent it, or whose tool call led the server to. */
  readonly view: View | undefined;
  /** True for a server's request that came inside a multi-round-trip result. */
  readonly embedded: boolean;
}

/** By method. They get params unchecked, and come before the spec's typed handlers. */
export type RawHandlers = Record<string, (params: unknown, context: HandlerContext) => unknown>;

export const coreCapabilities = [
  "serverTools",
  "serverResources",
  "openLinks",
  "downloadFile",
  "logging",
  "message",
  "updateModelContext",
  "elicitation",
] as const satisfies (keyof McpUiHostCapabilities | keyof ClientCapabilities)[];

export type CapabilityName = (typeof coreCapabilities)[number] | SpecCapability | `${string}/${string}`;

export interface HostOptions {
  server: ServerSource;
  /** Defaults to `auto`. */
  protocol?: Protocol;
  /** The user on whose behalf an in-process server is called, as HTTP middleware would have set it. */
  authInfo?: AuthInfo;
  /** Defaults to the real time. `host.advance` works with any clock. */
  clock?: Clock;
  /** Defaults to counting: `view-1`, `view-2`. */
  ids?: Ids;
  /** Capabilities that the host neither advertises nor serves. */
  disable?: readonly CapabilityName[];
  /** Answer a spec's operations yourself: one that the profile has no behaviour for, or in its place. */
  handlers?: Handlers<HandlerContext>;
  /** Added to each view's host context, such as `theme` or `locale`. */
  hostContext?: McpUiHostContext;
  /** The version that Apps and the server are told, to test what they do on an older host. */
  hostVersion?: string;
  /** Real milliseconds for one answer. Defaults to 10,000 in the handshake and 30,000 after it. */
  timeout?: number;
  /** How many messages the log keeps. Defaults to 1,000. */
  logSize?: number;
}
