import { type Awaitable, HostError, type Params, unadvertised, valueAt } from "@extgen/sdk/internal";
import { operations } from "@extgen/sdk/mcp-apps";
import {
  type CallToolResult,
  type CreateMessageRequestParams,
  type CreateMessageResult,
  type Notification,
  specTypeSchemas,
  type Tool,
} from "@modelcontextprotocol/client";
import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import { coreParams } from "../core/core-params.js";
import type { HostCore } from "../core/host-core.js";
import { ownArguments } from "../core/tool-arguments.js";
import { isVisibleTo, type UiResource } from "../core/ui-resource.js";
import { View } from "../core/view.js";
import { callAppTool, listAppTools } from "./app-tools.js";
import type { Conversation } from "./conversation.js";
import { capabilitiesFor, containers, contextFor } from "./offer.js";

/** How far the tool call that a view shows has come. */
export type CallStatus = "streaming" | "running" | "done" | "cancelled";

export type OnSampling = (params: CreateMessageRequestParams) => Awaitable<CreateMessageResult>;

interface Surroundings {
  readonly conversation: Conversation;
  readonly onSampling?: OnSampling | undefined;
}

/** A view that is mounted before its tool runs, so that its App can follow the call. */
export class StandardView extends View {
  #status: CallStatus = "streaming";
  #arguments: Params = {};
  #result: CallToolResult = { content: [] };
  /** What an App that initializes now has missed. */
  #sent: Notification[] = [];
  readonly #cancelled = new AbortController();

  constructor(core: HostCore, tool: Tool, resource: UiResource, { conversation, onSampling }: Surroundings) {
    super(core, {
      tool,
      resource,
      arguments: {},
      result: { content: [] },
      capabilities: capabilitiesFor(resource, onSampling !== undefined),
      context: contextFor(tool, core.hostInfo),
    });
    const { requests, id: view } = this;
    requests["tools/list"] = () => this.#serverTools();
    requests["notifications/tools/list_changed"] = () => core.changed(view);
    this.handlers = {
      ...this.handlers,
      requestTeardown: () => void this.close(),
      sendMessage: ({ content }) => {
        conversation.post(view, content);
        return {};
      },
      updateModelContext: ({ content, structuredContent }) => {
        conversation.setContext({ view, content, structuredContent });
        return {};
      },
      downloadFile: ({ contents }) => {
        conversation.download(view, contents);
        return {};
      },
    };
    requests["sampling/createMessage"] = (params) => {
      const method = "sampling/createMessage";
      const asked = coreParams(specTypeSchemas.CreateMessageRequestParams, params, method);
      if (asked.tools) throw unadvertised(`${method} with tools`, "host capability sampling.tools");
      return onSampling?.(asked);
    };
  }

  get status(): CallStatus {
    return this.#status;
  }

  /** While they are being streamed, the part that has come. */
  override get arguments(): Params {
    return this.#arguments;
  }

  /** Empty until `status` is `done`. */
  override get result(): CallToolResult {
    return this.#result;
  }

  /** The model has written this much of the arguments. */
  async streamInput(partial: Params): Promise<void> {
    this.#assertStatus("streaming");
    this.#arguments = ownArguments(partial);
    this.#sent = [];
    await this.#advance("streaming", operations.toolInputPartial.method, { arguments: this.#arguments });
  }

  /** The arguments are complete: the App gets them, the tool runs, and the App gets its result. */
  run(args: Params = {}): Promise<CallToolResult> {
    return this.core.recorded("launch", () => this.#run(args), this.id);
  }

  /** The user stops the call. The App and the server are told, and `run` rejects with `cancelled`. */
  async cancel(reason = "The user cancelled the call."): Promise<void> {
    this.#assertStatus("streaming", "running");
    this.#cancelled.abort();
    await this.#advance("cancelled", operations.toolCancelled.method, { reason });
  }

  /** The tools that the App itself offers. None unless it declares `tools`. */
  appTools(): Promise<readonly Tool[]> {
    return this.core.recorded("list App tools", () => listAppTools(this), this.id);
  }

  /** The model calls one of `appTools`. */
  callAppTool(name: string, args: Params = {}): Promise<CallToolResult> {
    return this.core.recorded("call App tool", () => callAppTool(this, name, args), this.id);
  }

  /** A new display mode comes with its container. */
  override updateContext(change: McpUiHostContext): Promise<void> {
    const containerDimensions = change.displayMode && containers[change.displayMode];
    return super.updateContext(containerDimensions ? { containerDimensions, ...change } : change);
  }

  override get height(): number | undefined {
    const [fixed, max] = ["height", "maxHeight"].map((key) =>
      valueAt(this.context.containerDimensions, [key]),
    );
    if (typeof fixed === "number") return fixed;
    return typeof max === "number" && super.height !== undefined ? Math.min(max, super.height) : super.height;
  }

  protected override notifications(): Notification[] {
    return this.#sent;
  }

  protected override onClosing(): void {
    if (this.#isPending) void this.cancel("The view was closed.");
  }

  get #isPending(): boolean {
    return this.#status === "streaming" || this.#status === "running";
  }

  async #run(args: Params): Promise<CallToolResult> {
    this.#assertStatus("streaming");
    this.#arguments = ownArguments(args);
    this.#sent = [];
    const { signal } = this.#cancelled;
    try {
      await this.#advance("running", operations.toolInput.method, { arguments: this.#arguments });
      const params = { name: this.tool.name, arguments: this.#arguments };
      const result = await this.core.server.callTool(params, { signal });
      if (signal.aborted) throw new HostError("cancelled", "tools/call was cancelled.");
      if (typeof result.resultType === "string") {
        const message = `The tool gave a result of the type ${JSON.stringify(result.resultType)}, which no App can be shown. Use \`host.callTool\`.`;
        throw new HostError("unsupported", message);
      }
      this.#result = result;
    } catch (error) {
      // The cause may name the server's address, which an App must not learn.
      if (this.#isPending) await this.cancel("The tool call failed.");
      throw error;
    }
    await this.#advance("done", operations.toolResult.method, this.#result);
    return this.#result;
  }

  async #advance(status: CallStatus, method: string, params: Params): Promise<void> {
    this.#status = status;
    this.#sent.push({ method, params });
    this.core.changed(this.id);
    // An App that has gone meanwhile doesn't fail the call.
    await this.notify([{ method, params }]).catch(() => {});
  }

  #assertStatus(...allowed: CallStatus[]): void {
    if (allowed.includes(this.#status)) return;
    throw new HostError(
      "wrong-status",
      `The call of ${this.id} is ${this.#status}, not ${allowed.join(" or ")}.`,
    );
  }

  async #serverTools(): Promise<{ tools: Tool[] }> {
    return { tools: (await this.core.server.tools()).items.filter((tool) => isVisibleTo("app", tool)) };
  }
}
