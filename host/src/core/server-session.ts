import { closedError, HostError, receive, type Receiver } from "@extgen/sdk/internal";
import {
  type AuthInfo,
  Client,
  type ClientCapabilities,
  type Implementation,
  type RequestOptions,
  SdkHttpError,
  type VersionNegotiationOptions,
} from "@modelcontextprotocol/client";
import { Deadlines, type Request } from "./deadlines.js";
import type { Recorder } from "./recorder.js";
import { explain, explainEnd } from "./server-errors.js";
import type { ServerSource } from "./server-source.js";
import { isParseFailure, tap } from "./tap.js";
import { openCommand } from "./transports/command.js";
import { openHttp } from "./transports/http.js";
import { openInProcess, openOwn } from "./transports/in-process.js";
import type { OpenedSource } from "./transports/opened-source.js";
import { within } from "./waiting.js";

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
  /** All that the host could speak. */
  eras: readonly Era[];
  authInfo: AuthInfo | undefined;
  /** The HTTP statuses of a handshake after which the old SSE transport is tried. */
  sseFallback: readonly number[];
  clientInfo: Implementation;
  capabilities: ClientCapabilities;
  connectTimeout: number;
  timeout: number;
  recorder: Recorder;
  receiver: Receiver;
  onListChanged(list: "tools" | "resources"): void;
}

type RunOptions = Pick<RequestOptions, "signal" | "onprogress" | "allowInputRequired"> & {
  /** Names the tool that is called, in an error. */
  tool?: string | undefined;
};

/** The official client on one connection: opened on first use, with every wait bounded. */
export class ServerSession {
  readonly client: Client;
  readonly #options: SessionOptions;
  #source: OpenedSource | undefined;
  #opening: Promise<void> | undefined;
  #isOpen = false;
  #closed = false;
  /** Made on request, since a session that lasts for one call has no listener. */
  #ended: AbortController | undefined;
  #whyEnded: (() => unknown) | undefined;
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
    receive(this.client, (message) => this.#deadlines.pausedFor(() => options.receiver(message)));
  }

  /** Aborted when the connection ends, from either side. Its reason is an error that says how. */
  get ended(): AbortSignal {
    this.#ended ??= new AbortController();
    if (this.#whyEnded && !this.#ended.signal.aborted) this.#ended.abort(this.#whyEnded());
    return this.#ended.signal;
  }

  open(): Promise<void> {
    if (this.#closed) return Promise.reject(closedError());
    return (this.#opening ??= this.#open());
  }

  /** Runs one request, within the timeout. */
  async run<T>(method: string, request: Request<T>, given: RunOptions = {}): Promise<T> {
    const { signal, onprogress, allowInputRequired, tool } = given;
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
        : this.#explain(error, method, tool);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#isOpen = false;
    this.#end(closedError);
    await this.#shutDown();
    await this.#opening?.catch(() => {});
  }

  #end(why: () => unknown): void {
    if (this.#whyEnded) return;
    this.#whyEnded = why;
    this.#ended?.abort(why());
  }

  async #open(): Promise<void> {
    try {
      await this.#connect("streamable").catch(async (error: unknown) => {
        if (!(error instanceof SdkHttpError && this.#options.sseFallback.includes(error.status))) throw error;
        await this.#shutDown();
        // The first failure says more, unless the server really has the old transport.
        const isInTime = await within(this.#options.connectTimeout, this.#connect("sse")).catch(() => false);
        if (!isInTime) throw error;
      });
    } catch (error) {
      const explained = this.#source ? this.#explain(error, "the handshake") : error;
      await this.#shutDown();
      this.#end(() => explained);
      throw explained;
    }
    this.#isOpen = !this.#closed;
    const source = this.#source;
    this.client.onclose = () => source && this.#end(() => explainEnd(source, this.#options.source));
  }

  async #connect(httpKind: "streamable" | "sse"): Promise<void> {
    const { recorder, connectTimeout } = this.#options;
    this.#source = await this.#openSource(httpKind);
    const { transport } = this.#source;
    const onError = tap(transport, recorder, "server");
    this.client.onerror = (error) => {
      this.#sentMalformed ||= isParseFailure(error);
      this.#sentTooMuch ||= error.message.startsWith("ReadBuffer exceeded");
      onError(error);
    };
    if (this.#closed) throw closedError();
    await this.client.connect(transport, { timeout: connectTimeout });
  }

  async #openSource(httpKind: "streamable" | "sse"): Promise<OpenedSource> {
    const { source, authInfo, connectTimeout, recorder } = this.#options;
    if (typeof source === "function") return openInProcess(source, authInfo);
    if ("url" in source) {
      return openHttp(source, httpKind, () => {
        this.#sentTooMuch = true;
        void this.#source?.transport.close();
      });
    }
    if (!("command" in source)) return openOwn(source, connectTimeout);
    return openCommand(source, (line) =>
      recorder.violation({
        rule: "stdout-is-protocol",
        severity: "warning",
        party: "server",
        subject: "server",
        message: `It wrote ${JSON.stringify(line)} to standard output, which may hold only MCP messages.`,
        fix: "Log to standard error, with console.error.",
      }),
    );
  }

  async #shutDown(): Promise<void> {
    const source = this.#source;
    await source?.leave?.().catch(() => {});
    await Promise.allSettled([this.client.close(), source?.transport.close()]);
    await source?.dispose?.();
  }

  #explain(error: unknown, method: string, tool?: string): Error {
    if (this.#closed || !this.#source) return closedError();
    const explained = explain(error, method, {
      tool,
      eras: this.#options.eras,
      limit: this.#isOpen ? this.#options.timeout : this.#options.connectTimeout,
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
