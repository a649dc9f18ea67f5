import { AppLink, HostError, type Receiver } from "@extgen/sdk/internal";
import type { Notification, ProgressToken } from "@modelcontextprotocol/client";
import type { McpUiHostCapabilities, McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import { HeadStart } from "./head-start.js";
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

  constructor(core: HostCore, options: Options) {
    this.#core = core;
    this.#options = options;
    const headStart = new HeadStart();
    this.link = new AppLink({
      ...options,
      hostInfo: core.profile.hostInfo,
      receiver: (message) => {
        // An App that speaks is past its `connect`.
        headStart.end();
        return options.receiver(message);
      },
      prepare: (bridge, transport) => {
        if (this.state === "open") this.#enter("waiting");
        headStart.appliesTo(transport);
        bridge.onerror = tap(transport, core.recorder, "app", options.id);
        bridge.onclose = () => {
          headStart.end();
          options.onAppGone();
          if (this.state === "open" && !this.link.bridge) this.#enter("waiting");
        };
        bridge.addEventListener("initialized", () => {
          if (!this.isLive || this.link.bridge !== bridge) return;
          headStart.begin();
          this.#enter("open");
          options.onInitialized();
          this.notify(options.notifications()).catch(() => {});
        });
      },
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
    if (this.state === "waiting" && !(await this.#stateChange.wait(this.#core.timeout))) {
      throw new HostError("timeout", "No App initialized in time. Call `app.connect(view.transport)`.");
    }
    this.assertLive();
    // An App in this process handles a notification a few promises after it was sent.
    await pause(0);
  }

  async close(teardownMs: number): Promise<void> {
    const wasOpen = this.state === "open";
    this.#enter("closing");
    if (wasOpen) await this.link.bridge?.teardownResource({}, { timeout: teardownMs }).catch(() => {});
    await this.link.close();
    this.#core.views.delete(this.#options.id);
    this.#enter("closed");
  }

  #enter(state: ViewState): void {
    this.state = state;
    this.#stateChange.wake();
    this.#core.changed(this.#options.id);
  }
}
