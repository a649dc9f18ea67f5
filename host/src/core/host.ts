import type { Handlers, Senders } from "@extgen/sdk/host";
import { HostError, type HostSpec, type Params } from "@extgen/sdk/internal";
import type { ClientCapabilities, Tool } from "@modelcontextprotocol/client";
import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { Form } from "./forms/form.js";
import { HostCore } from "./host-core.js";
import type { MessageLog } from "./message-log.js";
import { assertContext } from "./options.js";
import type { HandlerContext, HostOptions, Profile, RawHandlers } from "./profile.js";
import type { HostEvent, Refusal, Violation } from "./recorder.js";
import type { ServerInfo, ServerLink } from "./server-link.js";
import { isVisibleTo } from "./ui-resource.js";
import type { View } from "./view.js";

/** What every profile has. It connects to its server on first use. */
export abstract class Host<HostView extends View = View> {
  protected readonly core: HostCore;
  /** A profile's answers to the spec's operations that a server sends. */
  protected serverHandlers: Handlers<HandlerContext> = {};
  /** Its answers to any other message from a server, such as `elicitation/create` in either era. */
  protected serverRequests: RawHandlers = {};
  #closing: Promise<void> | undefined;

  constructor(profile: Profile, options: HostOptions) {
    this.core = new HostCore(profile, options, () => ({
      raw: this.serverRequests,
      handlers: this.serverHandlers,
    }));
  }

  /** Calls a tool as the model would, and mounts its App. */
  abstract launch(tool: string, args?: Params): Promise<HostView>;

  get profile(): string {
    return this.core.profile.name;
  }

  /** The connection itself, past every policy of the profile. */
  get server(): ServerLink {
    return this.core.server;
  }

  /** The specs that it follows beside MCP Apps. */
  get specs(): readonly HostSpec[] {
    return this.core.profile.specs;
  }

  get clientCapabilities(): ClientCapabilities {
    return this.core.clientCapabilities;
  }

  /** The views that are not closed, oldest first. */
  get views(): HostView[] {
    return [...this.core.views.values()] as HostView[];
  }

  /** The forms that wait for an answer, oldest first. A host that shows none has none. */
  get forms(): Form[] {
    return [];
  }

  get log(): MessageLog {
    return this.core.recorder.log;
  }

  /** The rules that an App or the server has broken. */
  get violations(): Violation[] {
    return this.core.recorder.violations;
  }

  /** What the host said no to, with the codes that it keeps to itself. */
  get refusals(): Refusal[] {
    return this.core.recorder.refusals;
  }

  /** The specs' operations that a host sends to its server, gated and validated. */
  get send(): Senders {
    return this.core.sendersOf(undefined);
  }

  get now(): number {
    return this.core.clock.now();
  }

  connect(): Promise<ServerInfo> {
    return this.core.server.connect();
  }

  /** The server's tools that the model is offered. */
  async modelTools(): Promise<Tool[]> {
    return (await this.core.server.tools()).items.filter((tool) => isVisibleTo("model", tool));
  }

  advance(milliseconds: number): void {
    this.core.clock.advance(milliseconds);
    this.core.changed();
  }

  /** Changes the host context, such as `theme`, of every view, open or to come. */
  async updateContext(change: McpUiHostContext): Promise<void> {
    assertContext(change);
    this.core.context = { ...this.core.context, ...change };
    await Promise.all(this.views.map((view) => view.updateContext(change)));
  }

  /** Reports each message, violation, refusal and change. Returns the function that stops it. */
  subscribe(listener: (event: HostEvent) => void): () => void {
    return this.core.recorder.subscribe(listener);
  }

  /** Tears down every view and ends the connection, and with it the server's process. */
  close(): Promise<void> {
    return (this.#closing ??= this.#close());
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** The tool as the server lists it now, if the model may call it. */
  protected async toolForModel(name: string): Promise<Tool> {
    const tool = await this.server.requireTool(name);
    if (isVisibleTo("model", tool)) return tool;
    throw new HostError("tool-not-visible", `${JSON.stringify(name)} is not visible to the model.`);
  }

  /** Where a profile releases what it holds, such as pending forms and file watchers. */
  protected async dispose(): Promise<void> {}

  async #close(): Promise<void> {
    this.core.closed = true;
    await Promise.all(this.views.map((view) => view.close()));
    await Promise.all([this.dispose(), this.core.server.close()]);
    this.core.recorder.close();
  }
}
