import { once } from "node:events";
import { isRecord, valueAt } from "@extgen/sdk/internal";
import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import { Server } from "@modelcontextprotocol/server";
import type { ServerLink } from "../../core/server-link.js";
import type { Attempt } from "../attempt.js";
import { unsafeNames } from "../caller.js";
import type { Survey } from "../survey.js";

export interface Upstream {
  readonly server: ServerLink;
  /** Whether an App's calls of read-only tools go through. */
  readonly callReadOnly: boolean;
  readonly onCall: (tool: string) => void;
}

function valueOf<T>(attempt: Attempt<T>): T {
  if (attempt.failure) throw attempt.failure;
  return attempt.value;
}

/**
 * Stands between a host and the server while one App is rendered. It repeats what the survey saw, so
 * that no tool runs again for each host, and lets through only the calls that a check may make.
 */
export class Replay {
  /** The tools that the App called, and that the check may not run. Those calls never end. */
  readonly held = new Set<string>();
  /** How many of the App's requests the server has yet to answer. */
  pending = 0;
  /** Until this is set, a call is the host's own launch. */
  isLaunched = false;

  constructor(
    private readonly survey: Survey,
    private readonly tool: Tool,
    private readonly upstream: Upstream,
  ) {}

  readonly createServer = (): Server => {
    const { info, tools, listed, resources } = this.survey;
    const { server: real } = this.upstream;
    const capabilities = { ...info.capabilities, tools: {}, resources: {} };
    const server = new Server(info.implementation ?? { name: "server", version: "" }, { capabilities });
    server.setRequestHandler("tools/list", () => ({
      tools: tools.map((tool) => (tool === this.tool ? this.#launchable() : tool)),
    }));
    server.setRequestHandler("resources/list", () => ({ resources: [...listed.values()] }));
    server.setRequestHandler("resources/read", ({ params: { uri } }) => {
      const known = resources.get(uri);
      return known ? valueOf(known) : this.#forward(real.readResource({ uri }));
    });
    server.setRequestHandler("tools/call", ({ params }, { mcpReq }) =>
      this.#call(params.name, params.arguments, mcpReq.signal),
    );
    return server;
  };

  /** Every host can launch a tool as the model would, whatever else opens its App. */
  #launchable(): Tool {
    const { tool } = this;
    const ui = valueAt(tool._meta, ["ui"]);
    const visibility = valueAt(ui, ["visibility"]);
    return {
      ...tool,
      // The empty result of a tool that wasn't called would not fit it.
      outputSchema: this.survey.results.has(tool.name) ? tool.outputSchema : undefined,
      _meta:
        isRecord(ui) && Array.isArray(visibility)
          ? { ...tool._meta, ui: { ...ui, visibility: [...new Set([...visibility, "model"])] } }
          : tool._meta,
    };
  }

  async #call(
    name: string,
    args: Record<string, unknown> | undefined,
    signal: AbortSignal,
  ): Promise<CallToolResult> {
    const { tools, results } = this.survey;
    const { server, callReadOnly, onCall } = this.upstream;
    if (this.isLaunched && callReadOnly && !unsafeNames(tools).has(name)) {
      onCall(name);
      return this.#forward(server.callTool({ name, arguments: args }, { signal }));
    }
    const earlier = results.get(name);
    if (earlier) return valueOf<CallToolResult>(earlier);
    if (this.isLaunched) {
      // A refusal would be ours, and the App would be blamed for what it made of it.
      this.held.add(name);
      await once(signal, "abort");
    }
    return { content: [] };
  }

  async #forward<T>(request: Promise<T>): Promise<T> {
    this.pending++;
    try {
      return await request;
    } finally {
      this.pending--;
    }
  }
}
