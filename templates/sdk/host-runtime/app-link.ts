import { anyResult } from "../runtime/internal.js";
import type { Implementation, Transport } from "@modelcontextprotocol/client";
import {
  AppBridge,
  type McpUiHostCapabilities,
  type McpUiHostContext,
  REQUEST_DISPLAY_MODE_METHOD,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { HostError } from "./host-error.js";
import { type Receiver, receive } from "./receive.js";
import type { ContextHolder, Peer } from "./senders.js";
import { wirePair } from "./wire-pair.js";

export interface AppLinkOptions {
  hostInfo: Implementation;
  capabilities: McpUiHostCapabilities;
  context: McpUiHostContext;
  receiver: Receiver;
  /** Called with each new bridge and its transport, before they connect. */
  prepare?: (bridge: AppBridge, transport: Transport) => void;
}

/** A host's end of the connection to one App, through the official bridge. */
export class AppLink implements ContextHolder {
  /** The bridge reads this very object when an App initializes. */
  readonly context: McpUiHostContext;
  readonly #options: AppLinkOptions;
  #bridge: AppBridge | undefined;
  #appEnd: Transport | undefined;

  constructor(options: AppLinkOptions) {
    this.#options = options;
    this.context = { ...options.context };
  }

  /** The App's end of an in-memory connection. Once that has closed, a new one. */
  get transport(): Transport {
    if (this.#appEnd && this.#bridge?.transport) return this.#appEnd;
    const [hostEnd, appEnd] = wirePair();
    void this.attach(hostEnd);
    this.#appEnd = appEnd;
    return appEnd;
  }

  /** Present from an App's `ui/initialize` until it disconnects. */
  get bridge(): AppBridge | undefined {
    return this.#bridge?.transport && this.#bridge.getAppVersion() ? this.#bridge : undefined;
  }

  /** Serves the App behind `transport`, in place of any earlier one. */
  async attach(transport: Transport): Promise<void> {
    const { hostInfo, capabilities, receiver, prepare } = this.#options;
    const previous = this.#bridge;
    // Given a client, the bridge would forward everything to the server, unchecked.
    const bridge = new AppBridge(null, hostInfo, capabilities, { hostContext: this.context });
    bridge.removeRequestHandler(REQUEST_DISPLAY_MODE_METHOD);
    receive(bridge, receiver);
    this.#bridge = bridge;
    this.#appEnd = undefined;
    prepare?.(bridge, transport);
    await Promise.all([previous?.close(), bridge.connect(transport)]);
  }

  async updateContext(change: McpUiHostContext): Promise<void> {
    Object.defineProperties(this.context, Object.getOwnPropertyDescriptors(change));
    await this.bridge?.sendHostContextChange(change);
  }

  peer(timeout?: number): Peer {
    const { bridge } = this;
    if (!bridge) throw new HostError("no-app", "No App is connected. Await `app.connect(transport)` first.");
    return {
      capabilities: bridge.getAppCapabilities(),
      request: (method, params) => bridge.request({ method, params }, anyResult, { timeout }),
      notify: (method, params) => bridge.notification({ method, params }),
    };
  }

  async close(): Promise<void> {
    await this.#bridge?.close();
  }
}
