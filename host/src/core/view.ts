import type { Handlers, Senders, Setters } from "@extgen/sdk/host";
import {
  closedError,
  coreCapabilityOf,
  HostError,
  type Incoming,
  type Params,
  type Peer,
  unadvertised,
  valueAt,
} from "@extgen/sdk/internal";
import { operations } from "@extgen/sdk/mcp-apps";
import {
  type CallToolRequestParams,
  type CallToolResult,
  type Notification,
  type ReadResourceRequestParams,
  type ReadResourceResult,
  specTypeSchemas,
  type Tool,
  type Transport,
} from "@modelcontextprotocol/client";
import {
  type McpUiAppCapabilities,
  type McpUiDisplayMode,
  type McpUiHostCapabilities,
  type McpUiHostContext,
} from "@modelcontextprotocol/ext-apps/app-bridge";
import { coreParams, toolCallParams } from "./core-params.js";
import { allowsConnection } from "./csp.js";
import { sharedModes, undeclaredMode } from "./display-modes.js";
import type { HostCore } from "./host-core.js";
import type { HandlerContext, RawHandlers } from "./profile.js";
import { Ring } from "./ring.js";
import { isVisibleTo, titleOf, type UiResource } from "./ui-resource.js";
import { ViewConnection } from "./view-connection.js";
import type { Interaction, Launch, ViewSetup, ViewState } from "./view-setup.js";

/** One mounted App. A profile overrides the protected members, whose defaults follow MCP Apps. */
export class View {
  readonly id: string;
  readonly tool: Tool;
  readonly resource: UiResource;
  /** What the App is told in `ui/initialize`. */
  readonly capabilities: McpUiHostCapabilities;
  protected readonly core: HostCore;
  /** Answers to the specs' operations that an App sends, which a profile may add to. */
  protected handlers: Handlers<HandlerContext> = {
    readResource: (params, { signal }) => this.readResource(params, signal),
    openLink: ({ url }) => this.#openLink(url),
    requestDisplayMode: ({ mode }) => this.#requestDisplayMode(mode),
    sendSizeChanged: ({ height }) => this.#resize(height),
  };
  /** Answers to the methods of MCP itself, which a profile may add to. A method's core capability is checked first. */
  protected readonly requests: RawHandlers = {
    "tools/call": (params, { signal }) => this.callTool(toolCallParams(params), signal),
    "resources/list": (params, { signal }) => this.#list("resources/list", params, signal),
    "resources/templates/list": (params, { signal }) =>
      this.#list("resources/templates/list", params, signal),
  };
  readonly #setup: ViewSetup;
  readonly #connection: ViewConnection;
  readonly #links = new Ring<string>(1000);
  #launch: Launch;
  #height: number | undefined;
  #closing: Promise<void> | undefined;

  constructor(core: HostCore, setup: ViewSetup) {
    if (core.closed) throw closedError();
    this.core = core;
    this.id = core.nextId("view");
    if (core.views.has(this.id)) throw new HostError("invalid-options", `\`ids\` gave ${this.id} twice.`);
    this.tool = setup.tool;
    this.resource = setup.resource;
    this.capabilities = core.advertise("app", setup.capabilities);
    this.#setup = setup;
    this.#launch = setup;
    this.#height = setup.height?.initial;
    this.#connection = new ViewConnection(core, {
      id: this.id,
      capabilities: this.capabilities,
      context: { ...setup.context, ...core.context },
      receiver: (message) => this.#receive(message),
      notifications: () => this.notifications(),
      onInitialized: () => this.#fitDisplayMode(),
      onAppGone: () => this.onAppGone(),
    });
    core.views.set(this.id, this);
    core.changed(this.id);
  }

  /** Pass this to `App.connect`. After that App has disconnected, it is a new one, as after a reload. */
  get transport(): Transport {
    this.#connection.assertLive();
    return this.#connection.link.transport;
  }

  get state(): ViewState {
    return this.#connection.state;
  }

  get title(): string {
    return titleOf(this.tool);
  }

  get arguments(): Params {
    return this.#launch.arguments;
  }

  get result(): CallToolResult {
    return this.#launch.result;
  }

  get context(): Readonly<McpUiHostContext> {
    return this.#connection.link.context;
  }

  get displayMode(): McpUiDisplayMode {
    return this.context.displayMode ?? "inline";
  }

  /** In pixels, after the host's limits. */
  get height(): number | undefined {
    return this.#height;
  }

  /** What the host would have opened for the App. Nothing really is. */
  get openedLinks(): string[] {
    return this.#links.toArray();
  }

  get appCapabilities(): McpUiAppCapabilities | undefined {
    return this.#connection.link.bridge?.getAppCapabilities();
  }

  /** The specs' operations that a host sends, gated and validated. */
  get send(): Senders {
    return this.core.sendersOf(this);
  }

  /** The specs' keys of the host context. */
  get set(): Setters {
    return this.core.settersOf(this);
  }

  /** Serves the App behind a transport of your own, such as a frame's, in place of any earlier one. */
  async attach(transport: Transport): Promise<void> {
    this.#connection.assertLive();
    await this.#connection.link.attach(transport);
  }

  /** Resolves when an App has initialized and been handed its input and result. */
  ready(): Promise<void> {
    return this.#connection.ready();
  }

  /** The user clicks inside the App. */
  click(_interaction: Interaction = {}): void {}

  /** Whether the frame's CSP lets the App `fetch` this URL. */
  allowsConnection(url: string): boolean {
    return allowsConnection(this.resource.csp, url);
  }

  /** Replaces these keys of the host context, and tells the App. */
  async updateContext(change: McpUiHostContext): Promise<void> {
    const told = this.#connection.updateContext(change);
    this.core.changed(this.id);
    await told;
  }

  /** The user expands or collapses the App. */
  async setDisplayMode(mode: McpUiDisplayMode): Promise<void> {
    if (!this.#allowsDisplayMode(mode))
      throw new HostError("unsupported", `${this.id} can't be shown ${mode}.`);
    if (mode !== this.displayMode) await this.updateContext({ displayMode: mode });
  }

  /** Tells the App that the server's list has changed, if the host has promised to. */
  tellListChanged(list: "tools" | "resources"): void {
    if (!this.capabilities[list === "tools" ? "serverTools" : "serverResources"]?.listChanged) return;
    this.#connection.notify([{ method: `notifications/${list}/list_changed` }]).catch(() => {});
  }

  /** Sends the App any request or notification, unchecked. */
  appPeer(): Peer {
    return this.#connection.link.peer(this.core.timeout);
  }

  /** Asks the App to tear down, waits a bounded time, and disconnects it. */
  close(): Promise<void> {
    return (this.#closing ??= this.#close());
  }

  protected get isLive(): boolean {
    return this.#connection.isLive;
  }

  /** Gives the same App new input and a new result. */
  protected async deliver(args: Params, result: CallToolResult): Promise<void> {
    this.#launch = { ...this.#launch, arguments: args, result };
    this.core.changed(this.id);
    await this.notify(this.notifications());
  }

  /** What an App is sent once it has initialized. */
  protected notifications(): Notification[] {
    return [
      { method: operations.toolInput.method, params: { arguments: this.arguments } },
      { method: operations.toolResult.method, params: this.result },
    ];
  }

  /** Resolves once an App that has initialized has been handed these. */
  protected async notify(notifications: readonly Notification[]): Promise<void> {
    await this.#connection.notify(notifications);
    if (this.state === "open") await this.ready();
  }

  /** An App's `tools/call`. It is entered synchronously, in the order of arrival. */
  protected async callTool(params: CallToolRequestParams, signal: AbortSignal): Promise<CallToolResult> {
    const tool = await this.core.server.findTool(params.name);
    const name = JSON.stringify(params.name);
    if (!tool) throw new HostError("tool-not-found", `The server has no tool ${name}.`);
    if (!isVisibleTo("app", tool)) throw new HostError("tool-not-visible", `${name} is not visible to Apps.`);
    const onProgress = this.#connection.progressRelay(params._meta?.progressToken);
    return this.core.server.callTool(params, { signal, view: this.id, onProgress });
  }

  protected readResource(
    params: ReadResourceRequestParams,
    signal: AbortSignal,
  ): Promise<ReadResourceResult> {
    return this.core.server.readResource(params, { signal, view: this.id });
  }

  /** The mode that a request for `requested` ends in. */
  protected chooseDisplayMode(requested: McpUiDisplayMode): McpUiDisplayMode {
    return this.#allowsDisplayMode(requested) ? requested : this.displayMode;
  }

  /** Whether a link with an allowed scheme leads anywhere. */
  protected async followLink(_url: string): Promise<boolean> {
    return true;
  }

  protected mayOpenLinks(): boolean {
    return this.isLive;
  }

  /** Runs before the App is asked to tear down. */
  protected onClosing(): void {}

  /** Runs when an App has disconnected, by a reload or because the view closed. */
  protected onAppGone(): void {}

  async #close(): Promise<void> {
    this.onClosing();
    await this.#connection.close(this.#setup.teardownMs ?? 1000);
  }

  async #receive(message: Incoming): Promise<unknown> {
    const { method, signal } = message;
    try {
      const needed = coreCapabilityOf.get(method);
      if (needed && !Object.hasOwn(this.capabilities, needed))
        throw unadvertised(method, `host capability ${needed}`);
      // A request sent with no id has nobody to tell, and must not act.
      if (needed && message.kind === "notification") return undefined;
      const context = { from: "app", signal, view: this, embedded: false } as const;
      const answers = { raw: this.requests, handlers: this.handlers };
      return (await this.core.answer(message, context, answers, this.capabilities)) ?? {};
    } catch (error) {
      const name = method === "tools/call" ? valueAt(message.params, ["name"]) : undefined;
      this.core.recorder.refused(error, "app", method, this.id, typeof name === "string" ? name : undefined);
      throw error;
    }
  }

  #list(method: string, params: unknown, signal: AbortSignal): Promise<unknown> {
    const { cursor } = coreParams(specTypeSchemas.PaginatedRequestParams, params, method);
    return this.core.server.request(method, { cursor }, { signal, view: this.id });
  }

  async #openLink(url: string): Promise<{ isError?: true }> {
    const { linkProtocols = ["http:", "https:"] } = this.#setup;
    const allowed = URL.canParse(url) && linkProtocols.includes(new URL(url).protocol);
    if (allowed && this.mayOpenLinks()) {
      this.#links.push(url);
      this.core.changed(this.id);
      return (await this.followLink(url)) ? {} : { isError: true };
    }
    const reason = allowed
      ? "The view is no longer active."
      : `A link must start with ${linkProtocols.join(" or ")}`;
    const rule = allowed ? undefined : this.#setup.linkRule;
    this.core.recorder.refused(
      new HostError("link-refused", reason, { rule }),
      "app",
      "ui/open-link",
      this.id,
    );
    return { isError: true };
  }

  #allowsDisplayMode(mode: McpUiDisplayMode): boolean {
    return sharedModes(this.context, this.appCapabilities).includes(mode);
  }

  /** The mode was chosen before the App could say which ones it has. */
  #fitDisplayMode(): void {
    const declared = this.appCapabilities?.availableDisplayModes;
    if (!declared || declared.includes(this.displayMode)) return;
    const [displayMode] = sharedModes(this.context, this.appCapabilities);
    if (displayMode) this.updateContext({ displayMode }).catch(() => {});
    else this.core.recorder.findings([undeclaredMode(declared, this.displayMode)], "app", this.id);
  }

  async #requestDisplayMode(requested: McpUiDisplayMode): Promise<{ mode: McpUiDisplayMode }> {
    const mode = this.chooseDisplayMode(requested);
    if (mode !== this.displayMode) await this.updateContext({ displayMode: mode });
    return { mode };
  }

  #resize(height: number | undefined): void {
    if (height === undefined || (height === 0 && this.#setup.height?.ignoresZero)) return;
    const { min = 0, max = Infinity } = this.#setup.height ?? {};
    this.#height = Math.min(max, Math.max(min, Math.ceil(height)));
    this.core.changed(this.id);
  }
}
