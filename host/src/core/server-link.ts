import {
  anyResult,
  closedError,
  coreCaller,
  type ResultType,
  HostError,
  type Incoming,
  isRecord,
  type Params,
  type Peer,
} from "@extgen/sdk/internal";
import {
  type CallToolRequestParams,
  type CallToolResult,
  type Implementation,
  isInputRequiredResult,
  type Progress,
  type ReadResourceRequestParams,
  type ReadResourceResult,
  type RequestOptions,
  type Resource,
  type ServerCapabilities,
  type Tool,
} from "@modelcontextprotocol/client";
import type { FramePolicy } from "./frame-policy.js";
import { type Listing, listAll } from "./paging.js";
import { type Era, ServerSession, type SessionOptions } from "./server-session.js";
import { kindOf, type ServerKind } from "./server-source.js";
import { appItemOf, appUriIn, type UiResource, uiMetaOf, uiResourceOf } from "./ui-resource.js";
import { pause } from "./waiting.js";

export interface ServerInfo {
  readonly kind: ServerKind;
  readonly era: Era;
  readonly protocolVersion: string;
  readonly implementation: Implementation | undefined;
  readonly capabilities: ServerCapabilities;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
  /** The id of the view whose App asked. */
  view?: string | undefined;
  /** Asks the server for progress. It doesn't extend the timeout. */
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** A message from the server, or a request that it embedded in a multi-round-trip result. */
export interface ServerMessage extends Incoming {
  readonly embedded: boolean;
  /** The view whose call led to it. A legacy request doesn't say, so the newest open call is taken. */
  readonly view: string | undefined;
}

interface LinkOptions extends Omit<SessionOptions, "receiver"> {
  frame: FramePolicy;
  emptyCursorEnds: boolean;
  /** The specs' own results that a tool call may end in. */
  resultTypes: readonly ResultType[];
  receiver(message: ServerMessage): unknown;
}

const maxRounds = 10;
const emptyRoundMs = 250;

/** A host's way to its server. Nothing here applies a profile's policy. */
export class ServerLink {
  readonly kind: ServerKind;
  readonly #options: LinkOptions;
  #session: ServerSession;
  /** The connections of `inOwnSession` that are open. */
  readonly #others = new Set<ServerLink>();
  #closed = false;
  readonly #openCalls: CallOptions[] = [];
  #catalogue: Promise<Listing<Tool> & { byName: Map<string, Tool> }> | undefined;

  constructor(options: LinkOptions) {
    this.kind = kindOf(options.source);
    this.#options = options;
    this.#session = this.#newSession();
  }

  /** Aborted when the connection ends, from either side. Its reason is an error that says how. */
  get ended(): AbortSignal {
    return this.#session.ended;
  }

  /** Undefined until connected. */
  get protocolVersion(): string | undefined {
    return this.#session.client.getNegotiatedProtocolVersion();
  }

  async connect(): Promise<ServerInfo> {
    await this.#session.open();
    const { client } = this.#session;
    return {
      kind: this.kind,
      era: client.getProtocolEra() ?? "legacy",
      protocolVersion: this.protocolVersion ?? "",
      implementation: client.getServerVersion(),
      capabilities: client.getServerCapabilities() ?? {},
    };
  }

  /** Every page of `tools/list`. It is kept until the server says that it changed, or `forgetTools`. */
  tools(): Promise<Listing<Tool>> {
    return this.#tools();
  }

  forgetTools(): void {
    this.#catalogue = undefined;
  }

  /** Lists again before it gives up on a name. */
  async findTool(name: string): Promise<Tool | undefined> {
    const known = this.#catalogue && (await this.#catalogue).byName.get(name);
    if (known) return known;
    this.forgetTools();
    return (await this.#tools()).byName.get(name);
  }

  /** The tool as the server lists it now. */
  async requireTool(name: string, code = "tool-not-found"): Promise<Tool> {
    this.forgetTools();
    const tool = await this.findTool(name);
    if (tool) return tool;
    const names = (await this.tools()).items.slice(0, 20).map((listed) => JSON.stringify(listed.name));
    throw new HostError(
      code,
      `The server has no tool ${JSON.stringify(name)}. It has: ${names.join(", ") || "none"}.`,
    );
  }

  resources(): Promise<Listing<Resource>> {
    return this.#list("resources", async (params, options) => {
      const page = await this.#session.client.request({ method: "resources/list", params }, options);
      return { items: page.resources, nextCursor: page.nextCursor };
    });
  }

  readResource(params: ReadResourceRequestParams, call: CallOptions = {}): Promise<ReadResourceResult> {
    return this.#inRounds("resources/read", params, call, (params, options) =>
      this.#session.client.request({ method: "resources/read", params }, options),
    );
  }

  /** Reads a tool's App with no check beyond those of MCP Apps. */
  async readApp(tool: Tool): Promise<UiResource> {
    const uri = appUriIn(tool);
    const { contents } = await this.readResource({ uri });
    const item = appItemOf(uri, contents);
    const { frame } = this.#options;
    const listed = frame.readsListing && uiMetaOf(item) === undefined ? await this.#listed(uri) : undefined;
    return uiResourceOf(uri, item, frame, listed);
  }

  /** Sends `params` as they are. */
  callTool(params: CallToolRequestParams, call: CallOptions = {}): Promise<CallToolResult> {
    const { client } = this.#session;
    const era = client.getProtocolEra();
    if (era === "legacy") {
      return this.#inRounds("tools/call", params, call, (params, options) =>
        client.request({ method: "tools/call", params }, options),
      );
    }
    if (era === "modern" && this.kind === "in-process" && this.#options.resultTypes.length === 0) {
      // The client checks a modern result as it decodes it, so a result schema would only do that again.
      return this.request("tools/call", params, call) as Promise<CallToolResult>;
    }
    return this.#callWithDefinition(params, call);
  }

  request(method: string, params: Params, call: CallOptions = {}): Promise<unknown> {
    return this.#inRounds(method, params, call, (params, options) =>
      this.#session.client.request({ method, params }, anyResult, options),
    );
  }

  async peer(): Promise<Peer> {
    const { capabilities, protocolVersion } = await this.connect();
    return {
      capabilities,
      protocolVersion,
      request: (method, params) => this.request(method, params),
      notify: (method, params) =>
        this.#session.run(method, () => this.#session.client.notification({ method, params })),
    };
  }

  /** Ends the connection and opens a new one, which restarts a command. Views stay as they are. */
  async reconnect(): Promise<ServerInfo> {
    const old = this.#session;
    await old.close();
    if (this.#closed) throw closedError();
    // Of several calls at once, the first makes the new session.
    if (this.#session === old) this.#session = this.#newSession();
    this.forgetTools();
    const info = await this.connect();
    this.#options.onListChanged("tools");
    this.#options.recorder.emit({ type: "change" });
    return info;
  }

  /** Runs `work` on a connection of its own, and closes that. */
  async inOwnSession<T>(work: (link: ServerLink) => Promise<T>): Promise<T> {
    if (this.#closed) throw closedError();
    const link = new ServerLink(this.#options);
    this.#others.add(link);
    try {
      return await work(link);
    } finally {
      await link.close();
      this.#others.delete(link);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all([this.#session, ...this.#others].map((connection) => connection.close()));
  }

  #newSession(): ServerSession {
    const options = this.#options;
    return new ServerSession({
      ...options,
      receiver: (message) =>
        options.receiver({ ...message, embedded: false, view: this.#openCalls.at(-1)?.view }),
      onListChanged: (list) => {
        if (list === "tools") this.forgetTools();
        options.onListChanged(list);
        options.recorder.emit({ type: "change" });
      },
    });
  }

  /** A server need not list its Apps, or answer `resources/list` at all. */
  async #listed(uri: string): Promise<Resource | undefined> {
    try {
      return (await this.resources()).items.find((resource) => resource.uri === uri);
    } catch (error) {
      if (error instanceof HostError && error.code === "server-error") return undefined;
      throw error;
    }
  }

  /** The modern protocol repeats some arguments in headers, and the tool's definition says which. */
  async #callWithDefinition(params: CallToolRequestParams, call: CallOptions): Promise<CallToolResult> {
    const inputSchema = (await this.findTool(params.name))?.inputSchema ?? { type: "object" };
    // With an output schema the client would match the server's patterns, in unbounded time.
    const toolDefinition = { name: params.name, inputSchema };
    const { client } = this.#session;
    const { resultTypes } = this.#options;
    const send =
      resultTypes.length > 0
        ? coreCaller<"callTool", CallToolResult>(client, "callTool", resultTypes)
        : client.callTool.bind(client);
    return this.#inRounds("tools/call", params, call, (params, options) =>
      send(params, { ...options, toolDefinition }),
    );
  }

  #tools() {
    this.#catalogue ??= this.#list("tools", async (params, options) => {
      const page = await this.#session.client.request({ method: "tools/list", params }, options);
      return { items: page.tools, nextCursor: page.nextCursor };
    }).then(
      (listing) => ({ ...listing, byName: new Map(listing.items.map((tool) => [tool.name, tool])) }),
      (error: unknown) => {
        this.forgetTools();
        throw error;
      },
    );
    return this.#catalogue;
  }

  async #list<T>(
    what: "tools" | "resources",
    page: (
      params: { cursor?: string },
      options: RequestOptions,
    ) => Promise<{ items: T[]; nextCursor?: string }>,
  ): Promise<Listing<T>> {
    if (!(await this.connect()).capabilities[what]) return { items: [], pages: 0 };
    const method = `${what}/list`;
    return listAll(method, async (cursor) => {
      const read = await this.#session.run(method, (options) => page({ cursor }, options));
      return read.nextCursor === "" && this.#options.emptyCursorEnds ? { items: read.items } : read;
    });
  }

  /** The client's own driver would strip a spec's form keywords, and lose which App had called. */
  async #inRounds<P extends object, R>(
    method: string,
    params: P,
    call: CallOptions,
    request: (params: P, options: RequestOptions) => Promise<R>,
  ): Promise<R> {
    const tool = method === "tools/call" && "name" in params ? String(params.name) : undefined;
    const options = { signal: call.signal, onprogress: call.onProgress, allowInputRequired: true, tool };
    this.#openCalls.push(call);
    try {
      for (let round = 0, sent = params; round <= maxRounds; round++) {
        const result = await this.#session.run(method, (own) => request(sent, own), options);
        if (!isInputRequiredResult(result)) return result;
        if (round === maxRounds) break;
        const inputResponses = await this.#answer(result.inputRequests ?? {}, call);
        sent = { ...params, inputResponses, requestState: result.requestState };
      }
    } finally {
      this.#openCalls.splice(this.#openCalls.indexOf(call), 1);
    }
    throw new HostError(
      "too-many-rounds",
      `The server still asked for input after ${maxRounds} rounds of ${method}.`,
    );
  }

  async #answer(
    requests: Readonly<Record<string, unknown>>,
    { signal, view }: CallOptions,
  ): Promise<Params | undefined> {
    const entries = Object.entries(requests);
    if (entries.length === 0) return pause(emptyRoundMs).then(() => undefined);
    // A form must not wait for a person when its server has gone.
    const withdrawn = AbortSignal.any([this.#session.ended, ...(signal ? [signal] : [])]);
    const answers: [string, unknown][] = [];
    for (const [key, request] of entries) {
      const { method, params } = isRecord(request) ? request : {};
      const message = { kind: "request", method: String(method), params, embedded: true, view } as const;
      answers.push([key, await this.#options.receiver({ ...message, signal: withdrawn })]);
    }
    return Object.fromEntries(answers);
  }
}
