import { AppLink, type Finding, HostError, type Receiver } from "@extgen/sdk/internal";
import type { Notification, ProgressToken, Transport } from "@modelcontextprotocol/client";
import type {
  AppBridge,
  McpUiHostCapabilities,
  McpUiHostContext,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { MessageHold } from "./message-hold.js";
import { lateHandshake, rejectedContext } from "./handshake-failure.js";
import type { HostCore } from "./host-core.js";
import type { CallOptions } from "./server-link.js";
import { tap } from "./tap.js";
import type { ViewState } from "./view-setup.js";
import { pause, Waiters } from "./waiting.js";

interface Options {
  id: string;
  capabilities: McpUiHostCapabilities;
  context: McpUiHostContext;
  receiver: Receiver;
  /** What to deliver to an App that has initialized. */
  notifications(): Notification[];
  onInitialized(): void;
  onAppGone(): void;
}

/** The life of a view's App: handshake, delivery and teardown. */
export class ViewConnection {
  readonly link: AppLink;
  state: ViewState = "waiting";
  readonly #core: HostCore;
  readonly #options: Options;
  readonly #stateChange = new Waiters();
  readonly #hold = new MessageHold();
  /** The newest App's, until it has initialized. */
  #handshake:
    | {
        bridge: AppBridge;
        startedAt: number;
        missed?: McpUiHostContext;
        timer?: ReturnType<typeof setTimeout>;
      }
    | undefined;
  /** Why the newest App did not get through it. */
  #failure: Finding | undefined;

  constructor(core: HostCore, options: Options) {
    this.#core = core;
    this.#options = options;
    this.link = new AppLink({
      ...options,
      hostInfo: core.hostInfo,
      receiver: (message) => {
        // An App that speaks is past its `connect`.
        this.#hold.end();
        return options.receiver(message);
      },
      prepare: (bridge, transport) => this.#prepare(bridge, transport),
    });
  }

  get isLive(): boolean {
    return this.state === "waiting" || this.state === "open";
  }

  assertLive(): void {
    if (!this.isLive) throw new HostError("closed", `${this.#options.id} is closed.`);
  }

  /** Sends these in order, with nothing in between. An App that has not initialized gets nothing. */
  async notify(notifications: readonly Notification[]): Promise<void> {
    const { bridge } = this.link;
    if (this.state !== "open" || !bridge) return;
    await Promise.all(notifications.map((notification) => bridge.notification(notification)));
  }

  /** A change in the middle of the handshake is too late for the host's answer, and too early to be sent. */
  async updateContext(change: McpUiHostContext): Promise<void> {
    if (this.state !== "waiting") return this.link.updateContext(change);
    Object.defineProperties(this.link.context, Object.getOwnPropertyDescriptors(change));
    if (this.#handshake && this.link.bridge)
      this.#handshake.missed = { ...this.#handshake.missed, ...change };
  }

  /** Hands a call's progress to the App, under the token that the App chose. Undefined if it chose none. */
  progressRelay(progressToken: ProgressToken | undefined): CallOptions["onProgress"] {
    if (progressToken === undefined) return undefined;
    const { bridge } = this.link;
    return (progress) => {
      const params = { ...progress, progressToken };
      bridge?.notification({ method: "notifications/progress", params }).catch(() => {});
    };
  }

  async ready(): Promise<void> {
    if (this.state === "waiting" && !this.#failure && !(await this.#stateChange.wait(this.#core.timeout))) {
      throw new HostError("timeout", "No App initialized in time. Call `app.connect(view.transport)`.");
    }
    this.assertLive();
    if (this.#failure) {
      const { message, rule, fix } = this.#failure;
      throw new HostError("handshake-failed", `${message} ${fix}`, { rule, fix });
    }
    // An App in this process handles a notification a few promises after it was sent.
    await pause(0);
  }

  async close(teardownMs: number): Promise<void> {
    const wasOpen = this.state === "open";
    this.#endHandshake();
    this.#enter("closing");
    if (wasOpen) await this.link.bridge?.teardownResource({}, { timeout: teardownMs }).catch(() => {});
    await this.link.close();
    this.#core.views.delete(this.#options.id);
    this.#enter("closed");
  }

  #prepare(bridge: AppBridge, transport: Transport): void {
    const { recorder, profile, clock } = this.#core;
    const { handshakeMs } = profile.frame;
    if (this.state === "open") this.#enter("waiting");
    this.#endHandshake();
    this.#failure = undefined;
    const timer =
      handshakeMs === undefined
        ? undefined
        : setTimeout(() => this.#giveUp(bridge, handshakeMs), handshakeMs);
    this.#handshake = { bridge, startedAt: clock.now(), timer };
    this.#hold.wrap(transport);
    bridge.onerror = tap(transport, recorder, "app", this.#options.id);
    bridge.onclose = () => {
      this.#hold.end();
      this.#options.onAppGone();
      if (this.#handshake?.bridge === bridge) this.#endHandshake(this.#knownCause(bridge));
      if (this.state === "open" && !this.link.bridge) this.#enter("waiting");
    };
    bridge.addEventListener("initialized", () => this.#onInitialized(bridge));
  }

  #onInitialized(bridge: AppBridge): void {
    if (!this.isLive || this.link.bridge !== bridge) return;
    const { handshakeMs = Infinity } = this.#core.profile.frame;
    const now = this.#core.clock.now();
    if (now - (this.#handshake?.startedAt ?? now) > handshakeMs) {
      this.#endHandshake(lateHandshake(handshakeMs));
      return void bridge.close();
    }
    const missed = this.#handshake?.missed;
    this.#endHandshake();
    this.#hold.begin();
    this.#enter("open");
    if (missed) this.link.updateContext(missed).catch(() => {});
    this.#options.onInitialized();
    this.notify(this.#options.notifications()).catch(() => {});
  }

  #knownCause(bridge: AppBridge): Finding | undefined {
    return bridge.getAppVersion() && rejectedContext(this.link.context);
  }

  /** The view stays, so that a reload can try again. */
  #giveUp(bridge: AppBridge, limitMs: number): void {
    this.#endHandshake(this.#knownCause(bridge) ?? lateHandshake(limitMs));
    void bridge.close();
  }

  #endHandshake(failure?: Finding): void {
    clearTimeout(this.#handshake?.timer);
    this.#handshake = undefined;
    if (!failure) return;
    this.#failure = failure;
    this.#core.recorder.findings([failure], "app", this.#options.id);
    this.#stateChange.wake();
  }

  #enter(state: ViewState): void {
    this.state = state;
    this.#stateChange.wake();
    this.#core.changed(this.#options.id);
  }
}
