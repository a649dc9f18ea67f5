import { anyResult, type Issue } from "../runtime/internal.js";
import {
  Client,
  type ClientCapabilities,
  type ClientOptions,
  type Transport,
} from "@modelcontextprotocol/client";
import {
  type AppBridge,
  type McpUiHostCapabilities,
  type McpUiHostContext,
  REQUEST_DISPLAY_MODE_METHOD,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { AppLink } from "./app-link.js";
import { dispatch, type Gate, handlerIn, routesOf } from "./dispatch.js";
import { HostError, unsupported } from "./host-error.js";
import {
  advertise,
  type CallContext,
  type Counterpart,
  coreCapabilityOf,
  type HostSpec,
} from "./host-spec.js";
import { type Incoming, type Receiver, receive } from "./receive.js";
import { type Params, type Peer, type Peers, sendersOf, settersOf } from "./senders.js";

export interface StubOptions<Handlers, Platform extends string, Capability extends string> {
  handlers?: Handlers;
  /** A column of the support table. Without one, the stub has everything. */
  platform?: Platform;
  /** Capabilities to switch off. */
  disable?: readonly Capability[];
  /** Advertised beside the spec's, or in place of their default values. */
  hostCapabilities?: McpUiHostCapabilities;
  clientCapabilities?: ClientCapabilities;
  hostContext?: McpUiHostContext;
  /** Told of a malformed slot that was left out of a message. */
  onSkipped?: (issue: Issue) => void;
}

const hostInfo = { name: "extgen-stub", version: "1.0.0" };

/** The least host that carries a spec's messages: it gates, validates and calls your handlers. */
export class HostStub<Senders, Setters> {
  readonly hostCapabilities: McpUiHostCapabilities;
  readonly clientCapabilities: ClientCapabilities;
  /** One method for each operation that a host sends. */
  readonly send: Senders;
  /** One method for each key of the host context. Before an App connects, it sets the first value. */
  readonly set: Setters;
  readonly #spec: HostSpec;
  readonly #options: StubOptions<object, string, string>;
  readonly #app: AppLink;
  readonly #peers: Peers = (party) => (party === "app" ? this.#app.peer() : this.#serverPeer());
  #client: Client | undefined;

  constructor(spec: HostSpec, options: StubOptions<object, string, string>) {
    const { platform, handlers, hostContext = {} } = options;
    if (platform !== undefined && !spec.platforms.includes(platform)) {
      throw new HostError(
        "invalid-options",
        `The spec's support table has no platform ${JSON.stringify(platform)}.`,
      );
    }
    const handledCore = Object.entries(spec.receives)
      .flatMap(
        ([name, { operation }]) =>
          (handlerIn(handlers, name) && coreCapabilityOf.get(operation.method)) || [],
      )
      .map((capability) => [capability, {}]);
    const base: McpUiHostCapabilities = { ...Object.fromEntries(handledCore), ...options.hostCapabilities };
    this.#spec = spec;
    this.#options = options;
    this.hostCapabilities = advertise(spec, "app", base, options);
    this.clientCapabilities = advertise(spec, "server", options.clientCapabilities ?? {}, options);
    const receiver = this.#receiver("app", () => ({ platform, capabilities: this.hostCapabilities }));
    this.#app = new AppLink({
      hostInfo,
      capabilities: this.hostCapabilities,
      context: hostContext,
      receiver,
    });
    this.send = sendersOf([spec], this.#peers) as Senders;
    this.set = settersOf([spec], this.#app) as Setters;
  }

  /** Pass this to `App.connect`. */
  get transport(): Transport {
    return this.#app.transport;
  }

  /** The official bridge, once an App has connected: for tool input, results and the rest of MCP Apps. */
  get bridge(): AppBridge | undefined {
    return this.#app.bridge;
  }

  /** Serves an App over a transport of your own, such as a frame's. */
  attach(transport: Transport): Promise<void> {
    return this.#app.attach(transport);
  }

  /** Connects to a server, whose requests then reach the handlers. Returns the official client. */
  async connectServer(transport: Transport, options?: Omit<ClientOptions, "capabilities">): Promise<Client> {
    await this.#client?.close();
    const capabilities = this.clientCapabilities;
    const client = new Client(hostInfo, { ...options, capabilities });
    const { platform } = this.#options;
    const gate = () => ({ platform, capabilities, protocolVersion: client.getNegotiatedProtocolVersion() });
    receive(client, this.#receiver("server", gate));
    this.#client = client;
    await client.connect(transport);
    return client;
  }

  async close(): Promise<void> {
    await Promise.all([this.#app.close(), this.#client?.close()]);
  }

  #receiver(from: Counterpart, gate: () => Gate): Receiver {
    const routes = routesOf(this.#spec, from);
    const { handlers, onSkipped } = this.#options;
    return (message) => {
      const route = routes.get(message.method);
      if (route?.operation.kind !== message.kind) return this.#outsideSpec(message, from);
      const handler = handlerIn<CallContext>(handlers, route.name);
      const context = { from, signal: message.signal };
      return dispatch(route, message.params, context, {
        gate: gate(),
        handler,
        peers: this.#peers,
        onSkipped,
      });
    };
  }

  #outsideSpec({ kind, method, params }: Incoming, from: Counterpart): unknown {
    if (kind === "notification") return undefined;
    if (method === REQUEST_DISPLAY_MODE_METHOD) return { mode: this.#app.context.displayMode ?? "inline" };
    const capability = coreCapabilityOf.get(method);
    const forServer = from === "app" && (capability === "serverTools" || capability === "serverResources");
    if (!forServer || !this.hostCapabilities[capability])
      throw unsupported(`This host does not support ${method}.`);
    return this.#serverPeer().request(method, { ...(params as Params) });
  }

  #serverPeer(): Peer {
    const client = this.#client;
    if (!client) throw new HostError("no-server", "No server is connected. Await `connectServer` first.");
    return {
      capabilities: client.getServerCapabilities(),
      protocolVersion: client.getNegotiatedProtocolVersion(),
      request: (method, params) => client.request({ method, params }, anyResult),
      notify: (method, params) => client.notification({ method, params }),
    };
  }
}
