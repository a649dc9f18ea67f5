import { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import { anything, connectApp, startHost } from "../support/harness.js";
import { html, mimeType } from "../support/server.js";

export const eras = ["modern", "legacy"];
export const appUri = "ui://garden/app.html";
export const reply = (structuredContent) => ({ content: [], structuredContent });
export const text = (words, _meta) => ({ type: "text", text: words, ...(_meta && { _meta }) });
export const image = { type: "image", data: "AAAA", mimeType: "image/png" };
export const link = { type: "resource_link", uri: "garden://beds/north", name: "north" };

/** The part of a tool that gives it the App, with these entrypoints. */
export const appTool = (...entrypoints) => ({
  _meta: { ui: { resourceUri: appUri }, "openai/ui": { entrypoints } },
});

const standardTools = {
  plan: appTool(),
  library: appTool({ type: "global" }),
  tray: appTool({ type: "thread" }),
  viewer: appTool({ type: "file", extensions: [".csv", ".bin"] }),
  water: {},
};

/** A plain official server. Each of `tools` is a tool's configuration, with `run` as its handler. */
export function garden({ tools = {}, item = {}, capabilities = {}, info = {}, setup = (_mcp) => {} } = {}) {
  const calls = [];
  function server() {
    const mcp = new McpServer({ name: "garden", version: "1.0.0", ...info }, { capabilities });
    mcp.registerResource("app", appUri, { mimeType }, () => ({
      contents: [{ uri: appUri, mimeType, text: html, ...item }],
    }));
    mcp.registerResource("north", link.uri, {}, (_uri, { mcpReq }) => ({
      contents: [{ uri: link.uri, text: JSON.stringify(mcpReq._meta?.["openai/resource"] ?? "leeks") }],
    }));
    for (const [name, { run, ...config }] of Object.entries({ ...standardTools, ...tools })) {
      mcp.registerTool(name, { inputSchema: z.looseObject({}), ...config }, (args, ctx) => {
        calls.push({ name, args, meta: ctx.mcpReq._meta });
        return run?.(args, ctx) ?? reply({ ran: name });
      });
    }
    setup(mcp);
    return mcp;
  }
  return {
    server,
    calls,
    argumentsOf: (name) => calls.flatMap((call) => (call.name === name ? [call.args] : [])),
  };
}

export function start(server = {}, { platform = "desktop", ...options } = {}) {
  const served = garden(server);
  return { ...served, host: startHost(`chatgpt-${platform}`, served.server, options) };
}

/** Connects an official App that keeps every change of its context, and every update of a resource. */
export async function mount(view, app) {
  const connected = await connectApp(view, app);
  const [changes, updates] = [[], []];
  connected.app.addEventListener("hostcontextchanged", (change) => changes.push(change));
  connected.app.setNotificationHandler("notifications/resources/updated", ({ params }) => {
    updates.push(params.uri);
  });
  const request = (method, params) => connected.app.request({ method, params }, anything);
  return { ...connected, view, changes, updates, request };
}

/** The model's launch of `plan`, with its App connected. */
export async function launch(server = {}, options = {}) {
  const started = start(server, options);
  return { ...started, ...(await mount(await started.host.launch("plan"))) };
}

export const violationsOf = (host) =>
  host.violations.map(({ rule, severity, party }) => `${party} ${severity} ${rule}`);
