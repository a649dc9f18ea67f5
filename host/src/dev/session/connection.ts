import { HostError, KeyedQueue, messageOf } from "@extgen/sdk/internal";
import type { Tool } from "@modelcontextprotocol/client";
import type { Host } from "../../core/host.js";
import type { ServerSource } from "../../core/server-source.js";
import type { PageState } from "../protocol/state.js";
import { isDown, isLocal } from "./reachability.js";

interface Listener {
  /** Reads what else the page shows of the server. */
  load(): Promise<void> | undefined;
  changed(): void;
  onLost(reason: string): void;
  onConnected(): void;
}

/** Follows a host's server: what it offers, and whether it is still there. */
export class Connection {
  server: PageState["server"] = null;
  /** Those that the model is offered. */
  tools: readonly Tool[] = [];
  /** Why the server can't be read, or why it is gone. */
  failure: string | null = null;
  readonly #host: Host;
  readonly #url: string | URL | undefined;
  readonly #listener: Listener;
  readonly #queue = new KeyedQueue();
  #listed: readonly Tool[] | undefined;
  #isLost = false;
  #wasDown = false;
  #isProbing = false;

  constructor(host: Host, source: ServerSource, listener: Listener) {
    this.#host = host;
    this.#url = "url" in source ? source.url : undefined;
    this.#listener = listener;
    host.subscribe((event) => {
      if (event.type === "change" && event.view === undefined) void this.#followTools();
      // HTTP has no connection that could end.
      if (event.type === "refusal" && event.refusal.code === "unreachable") this.#lose(event.refusal.message);
      if (event.type === "message" && event.entry.from === "server") this.#regain();
    });
  }

  open(): Promise<void> {
    return this.#queue.run(this, () => this.#connect(() => this.#host.connect()));
  }

  reconnect(): Promise<void> {
    return this.#queue.run(this, () => this.#connect(() => this.#host.server.reconnect()));
  }

  /** Notices when a local HTTP server has stopped, and connects again once it is back. */
  async probe(): Promise<void> {
    if (!this.#url || !isLocal(this.#url) || this.#isProbing) return;
    this.#isProbing = true;
    const wasDown = this.#wasDown;
    this.#wasDown = await isDown(this.#url);
    if (this.#wasDown) this.#lose("The server has stopped: nothing listens at its address.");
    // The page shows a failure.
    else if (wasDown) await this.reconnect().catch(() => {});
    this.#isProbing = false;
  }

  async #connect(connect: Host["connect"]): Promise<void> {
    this.#isLost = false;
    try {
      const { implementation, protocolVersion: protocol } = await connect();
      const { ended } = this.#host.server;
      ended.addEventListener("abort", () => {
        const isOwnDoing = ended.reason instanceof HostError && ended.reason.code === "closed";
        if (!isOwnDoing) this.#lose(messageOf(ended.reason));
      });
      await this.#read();
      this.server = { name: implementation?.title ?? implementation?.name ?? "Server", protocol };
      if (ended.aborted) return;
      this.failure = null;
      this.#listener.onConnected();
    } catch (error) {
      this.failure = messageOf(error);
      throw error;
    } finally {
      this.#listener.changed();
    }
  }

  async #read(): Promise<void> {
    await this.#listener.load();
    this.tools = await this.#host.modelTools();
    this.#listed = (await this.#host.server.tools()).items;
    this.#listener.changed();
  }

  #lose(reason: string): void {
    if (this.failure !== null) return;
    this.failure = reason;
    this.#isLost = true;
    this.#listener.onLost(reason);
    this.#listener.changed();
  }

  /** One failed request need not mean that the server is gone. */
  #regain(): void {
    if (!this.#isLost || this.#host.server.ended.aborted) return;
    this.failure = null;
    this.#isLost = false;
    this.#listener.onConnected();
    this.#listener.changed();
  }

  /** The host keeps its list until the server changes it, so this rarely costs a request. */
  async #followTools(): Promise<void> {
    try {
      if (!this.#listed || this.failure !== null) return;
      const [known, { items }] = [this.#listed, await this.#host.server.tools()];
      if (items === this.#listed) return;
      this.#listed = items;
      if (JSON.stringify(items) !== JSON.stringify(known)) await this.#read();
    } catch {
      // The action that meets the same failure reports it.
    }
  }
}
