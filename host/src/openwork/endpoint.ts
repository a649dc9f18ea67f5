import { HostError, type Params, textOf } from "@extgen/sdk/internal";
import { constants } from "@extgen/sdk/openwork";
import {
  appUriOf,
  lintAppCall,
  lintCatalogue,
  lintLaunchTool,
  lintResource,
  lintResult,
  type OpenWorkErrorCode,
  runsAutomatically,
} from "@extgen/sdk/openwork-rules";
import type { CallToolRequestParams, CallToolResult, Tool } from "@modelcontextprotocol/client";
import type { HostCore } from "../core/host-core.js";
import type { ServerLink } from "../core/server-link.js";
import { appItemOf, type UiResource, uiResourceOf } from "../core/ui-resource.js";
import { throughGateway, withLaunchBinding } from "./gateway.js";
import type { Lease } from "./lease.js";
import { lintOutput } from "./output-checks.js";
import { asRefusal, enforce, refusal } from "./refusals.js";

export interface ResolvedApp {
  readonly tool: Tool;
  readonly resource: UiResource;
}

/** An App on whose behalf a tool is called. */
export interface Caller {
  readonly view: string;
  readonly uri: string;
  readonly lease: Lease;
}

/** OpenWork's side of one server: the checks before a tool runs, and what happens to its result. */
export class Endpoint {
  hasAccess = true;
  removed = false;
  /** Changes whenever the user's permissions do. */
  policy = 0;
  readonly #core: HostCore;
  readonly #gateway: boolean;

  constructor(core: HostCore, gateway: boolean) {
    this.#core = core;
    this.#gateway = gateway;
  }

  assertAccess(): void {
    if (this.removed) throw refusal("access_denied", "This server has been removed from the workspace.");
    if (!this.hasAccess) throw refusal("access_denied", "The user is not permitted to use this server.");
  }

  /** Reads the tool and its App afresh, with every check at launch. */
  async resolve(toolName: string): Promise<ResolvedApp> {
    const { server, recorder, profile } = this.#core;
    this.assertAccess();
    const tool = await server.requireTool(toolName, "tool_not_found" satisfies OpenWorkErrorCode);
    await this.#listTools(server);
    enforce(lintLaunchTool(tool), recorder, "server");
    const uri = appUriOf(tool) ?? "";
    return {
      tool,
      resource: uiResourceOf(uri, appItemOf(uri, await this.#read(server, uri)), profile.frame),
    };
  }

  /** A tile shows only a success, within the limit on results. */
  assertFitsTile({ name }: Tool, result: CallToolResult): void {
    enforce(lintResult(name, result), this.#core.recorder, "server");
    if (result.isError)
      throw refusal("tool_call_failed", `${JSON.stringify(name)} failed: ${textOf(result)}`);
  }

  /** Runs the tool that opens an App. */
  async runLaunchTool(
    { tool, resource }: ResolvedApp,
    args: Params,
    forTile: boolean,
    signal?: AbortSignal,
  ): Promise<CallToolResult> {
    this.assertAccess();
    const result = await this.#core.server
      .callTool({ name: tool.name, arguments: args }, { signal })
      .catch((error: unknown) => {
        throw asRefusal(error, "tool_call_failed");
      });
    this.assertAccess();
    if (forTile) enforce(lintOutput(tool, result), this.#core.recorder, "server");
    if (forTile) this.assertFitsTile(tool, result);
    if (!this.#gateway) return result;
    return withLaunchBinding(
      throughGateway(result, tool, args, this.#core.recorder),
      tool,
      resource.uri,
      args,
    );
  }

  /** `clicked` is whether the call came with a trusted click. Each call has an MCP session of its own. */
  async callForApp(params: CallToolRequestParams, caller: Caller, clicked: boolean): Promise<CallToolResult> {
    const { server } = this.#core;
    caller.lease.assertLive();
    this.assertAccess();
    const call = (link: ServerLink) => this.#call(link, params, caller, clicked);
    if (server.kind === "http" || server.kind === "in-process") return server.inOwnSession(call);
    // A new connection may be a new process here, where an HTTP server would keep its memory.
    server.forgetTools();
    return call(server);
  }

  async #call(
    server: ServerLink,
    params: CallToolRequestParams,
    caller: Caller,
    clicked: boolean,
  ): Promise<CallToolResult> {
    const { recorder } = this.#core;
    const { name, arguments: args = {} } = params;
    const { view, uri, lease } = caller;
    const tool = (await this.#listTools(server).catch(callFailed)).find((listed) => listed.name === name);
    await this.#read(server, uri).catch(callFailed);
    // The view may have closed in the meantime.
    lease.assertLive();
    this.assertAccess();
    if (!tool) throw refusal("tool_not_found", `The server has no tool ${JSON.stringify(name)}.`);
    enforce(lintAppCall(tool, uri), recorder, "app", view);
    if (!runsAutomatically(tool) && !clicked) {
      const message = `The tool ${JSON.stringify(name)} ${constants.approvalMessage}.`;
      throw refusal("tool_requires_approval", message, {
        rule: "click-for-writes",
        fix: "Make it the first call of a click handler, or mark the tool read-only if it is.",
      });
    }
    // Neither the App's `_meta` nor its cancellation reaches the server.
    const result = await server.callTool({ name, arguments: args }, { view }).catch(callFailed);
    enforce([...lintOutput(tool, result), ...lintResult(name, result)], recorder, "server", view);
    return this.#gateway ? throughGateway(result, tool, args, recorder) : result;
  }

  async #listTools(server: ServerLink): Promise<readonly Tool[]> {
    const { items, pages } = await server.tools();
    enforce(lintCatalogue({ tools: items.length, pages }), this.#core.recorder, "server");
    return items;
  }

  async #read(server: ServerLink, uri: string) {
    const { contents } = await server.readResource({ uri }).catch((error: unknown) => {
      throw asRefusal(error, "invalid_resource");
    });
    enforce(lintResource(uri, contents), this.#core.recorder, "server");
    return contents;
  }
}

/** What OpenWork has refused keeps its code. */
function callFailed(cause: unknown): never {
  if (!(cause instanceof HostError)) throw cause;
  if (constants.errorCodes.some((code) => code === cause.code)) throw cause;
  throw new HostError("tool_call_failed", cause.message, { cause, wireMessage: cause.wireMessage });
}
