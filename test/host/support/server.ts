import { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

export const appUri = "ui://tally/view.html";
export const mimeType = "text/html;profile=mcp-app";
export const html = "<!doctype html><html><body>tally</body></html>";

const readOnly = { readOnlyHint: true };
const reply = (structuredContent) => ({ content: [], structuredContent });

/** A server with one App, and a `state` that a test can read and change. */
export function tallyServer({
  item = {},
  listed = {},
  launchTool = {},
  setup = (_server, _state) => {},
} = {}) {
  const state = {
    count: 0,
    calls: [],
    contents: [{ uri: appUri, mimeType, text: html, ...item }],
    launchResult: undefined,
    launchTool: undefined,
  };
  function server() {
    const mcp = new McpServer({ name: "tally", version: "1.0.0" });
    const tool = (name, config, run) =>
      mcp.registerTool(name, { inputSchema: z.looseObject({}), ...config }, (args, ctx) => {
        state.calls.push({ name, args, meta: ctx.mcpReq._meta });
        return run(args, ctx);
      });
    mcp.registerResource("view", appUri, { mimeType, ...listed }, () => ({ contents: state.contents }));
    state.launchTool = tool(
      "show",
      { title: "Tally", annotations: readOnly, _meta: { ui: { resourceUri: appUri } }, ...launchTool },
      (args, ctx) => state.launchResult?.(args, ctx) ?? reply({ count: state.count }),
    );
    tool("peek", { annotations: readOnly }, () => reply({ count: state.count }));
    tool("add", {}, () => reply({ count: ++state.count }));
    tool("echo", { annotations: readOnly }, (args) => args.result);
    setup({ mcp, tool }, state);
    return mcp;
  }
  return { server, state, ran: (name) => state.calls.filter((call) => call.name === name).length };
}
