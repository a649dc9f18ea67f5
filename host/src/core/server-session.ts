import { closedError, HostError, receive, type Receiver } from "@extgen/sdk/internal";
import {
  Client,
  type ClientCapabilities,
  type Implementation,
  type RequestOptions,
  type VersionNegotiationOptions,
} from "@modelcontextprotocol/client";
import { Deadlines, type Request } from "./deadlines.js";
import type { Recorder } from "./recorder.js";
import { explain } from "./server-errors.js";
import { type OpenedSource, openSource, type ServerSource } from "./server-source.js";
import { isParseFailure, tap } from "./tap.js";

/** `modern` is MCP 2026-07-28, and `legacy` is 2025-11-25 or older. */
export type Era = "modern" | "legacy";

/** `auto` takes the newest era that both the host and the server have. */
export type Protocol = "auto" | Era;

const negotiation: Record<Protocol, VersionNegotiationOptions> = {
  auto: { mode: "auto" },
  modern: { mode: { pin: "2026-07-28" } },
  legacy: { mode: "legacy" },
};

export const protocols = Object.keys(negotiation) as readonly Protocol[];

export interface SessionOptions {
  source: ServerSource;
  protocol: Protocol;
  clientInfo: Implementation;
  capabilities: ClientCapabilities;
  connectTimeout: number;
  timeout: number;
  recorder: Recorder;
  receiver: Receiver;
  onListChanged(list: "tools" | "resources"): void;
}

type RunOptions = Pick<RequestOptions, "signal" | "onprogress" | "allowInputRequired">;

/** The official client on one connection: opened on first use, with every wait bounded. */
export class ServerSession {
  readonly client: Client;
  readonly #options: SessionOptions;
  #source: OpenedSource | undefined;
  #opening: Promise<void> | undefined;
  #isOpen = false;
  #closed = false;
  readonly #ended = new AbortController();
  readonly #deadlines: Deadlines;
  #sentMalformed = false;
  #sentTooMuch = false;

  constructor(options: SessionOptions) {
    this.#options = options;
    this.#deadlines = new Deadlines(options.timeout);
    this.client = new Client(options.clientInfo, {
      capabilities: options.capabilities,
      versionNegotiation: negotiation[options.protocol],
      listChanged: {
        tools: { autoRefresh: false, debounceMs: 0, onChanged: () => options.onListChanged("tools") },
        resources: { autoRefresh: false, debounceMs: 0, onChanged: () => options.onListChanged("resources") },
      },
    });
    this.client.onclose = () => this.#ended.abort();
    receive(this.client, (message) => this.#deadlines.pausedFor(() => options.receiver(message)));
  }

  /** Aborted when the connection ends, from either side. */
  get ended(): AbortSignal {
    return this.#ended.signal;
  }

  open(): Promise<void> {
    if (this.#closed) return Promise.reject(closedError());
    return (this.#opening ??= this.#open());
  }

  /** Runs one request, within the timeout. */
  async run<T>(method: string, request: Request<T>, given: RunOptions = {}): Promise<T> {
    const { signal, onprogress, allowInputRequired } = given;
    if (!this.#isOpen) await this.open();
    try {
      signal?.throwIfAborted();
      const { capabilities, timeout } = this.#options;
      const options = { signal, timeout, onprogress, allowInputRequired };
      // Only a legacy server waits for a person in the middle of a request, and only for a form.
      const mayWait = capabilities.elicitation && this.client.getProtocolEra() !== "modern";
      return await (mayWait ? this.#deadlines.within(request, options) : request(options));
    } catch (error) {
      throw signal?.aborted
        ? new HostError("cancelled", `${method} was cancelled.`)
        : this.#explain(error, method);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#isOpen = false;
    await this.#shutDown();
    await this.#opening?.catch(() => {});
  }

  async #open(): Promise<void> {
    const { source, recorder, connectTimeout } = this.#options;
    this.#source = await openSource(source, connectTimeout);
    const { transport } = this.#source;
    const onError = tap(transport, recorder, "server");
    this.client.onerror = (error) => {
      this.#sentMalformed ||= isParseFailure(error);
      this.#sentTooMuch ||= error.message.startsWith("ReadBuffer exceeded");
      onError(error);
    };
    try {
      if (this.#closed) throw closedError();
      await this.client.connect(transport, { timeout: connectTimeout });
      this.#isOpen = !this.#closed;
    } catch (error) {
      await this.#shutDown();
      throw this.#explain(error, "the handshake");
    }
  }

  async #shutDown(): Promise<void> {
    const source = this.#source;
    await source?.leave?.().catch(() => {});
    await Promise.allSettled([this.client.close(), source?.transport.close()]);
    await source?.dispose?.();
  }

  #explain(error: unknown, method: string): Error {
    if (this.#closed || !this.#source) return closedError();
    const explained = explain(error, method, {
      source: this.#source,
      given: this.#options.source,
      sentMalformed: this.#sentMalformed,
      sentTooMuch: this.#sentTooMuch,
    });
    if (explained instanceof HostError && explained.code === "invalid-response") {
      const { message } = explained;
      this.#options.recorder.violation({
        rule: "valid-payload",
        severity: "error",
        party: "server",
        subject: method,
        message,
      });
    }
    return explained;
  }
}
