import { extendApp, needsClick } from "@extgen/sdk/app";
import { extendServer } from "@extgen/sdk/server";
import { McpServer as OldServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { McpServer } from "@modelcontextprotocol/server";
import { App as OldApp } from "ext-apps-v1";
import { registerAppResource, registerAppTool } from "ext-apps-v1/server";
import { describe, expect, test } from "vitest";
import { listen } from "../../support/listen.js";
import { connectApp, failure, newApp, startHost } from "../support/harness.js";
import { html, mimeType } from "../support/server.js";

const info = { name: "weather", version: "1.0.0" };
const readOnly = { readOnlyHint: true };

describe("a server of the older SDK over stateless HTTP", () => {
  async function connected() {
    const server = new OldServer(info);
    for (const name of ["rain", "wind"]) {
      const uri = `ui://weather/${name}.html`;
      registerAppResource(server, name, uri, {}, () => ({ contents: [{ uri, mimeType, text: name }] }));
      const config = { annotations: readOnly, _meta: { ui: { resourceUri: uri } } };
      registerAppTool(server, name, config, () => ({ content: [], structuredContent: { name } }));
    }
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    return transport;
  }

  test("shows one inline App for each of its tools", async () => {
    const { url } = await listen(async (request, response) =>
      (await connected()).handleRequest(request, response),
    );
    const host = startHost("openwork-chat", { url });
    for (const name of ["rain", "wind"]) {
      const view = await host.launch(name);
      const { events } = await connectApp(view, newApp({}, OldApp));
      expect([view.resource.html, view.displayMode]).toEqual([name, "inline"]);
      expect(events[1][1].structuredContent).toEqual({ name });
      expect(view.resource.contentSecurityPolicy).toContain("connect-src 'none'");
    }
    expect([host.views.length, host.violations]).toEqual([2, []]);
  });

  test("is told why, when it reuses its transport", async () => {
    const transport = await connected();
    const { url } = await listen((request, response) => transport.handleRequest(request, response));
    const error = await failure(startHost("openwork-chat", { url }).launch("rain"));
    expect(error.message).toContain("a new transport for each request");
  });
});

test("a widget made with the SDK follows a tile", async () => {
  const readings = [{ n: 1 }, undefined, { n: 2 }];
  function server() {
    const mcp = new McpServer(info);
    const uri = "ui://weather/rain.html";
    extendServer(mcp).registerUi({ uri, html });
    mcp.registerTool("rain", { annotations: readOnly, _meta: { ui: { resourceUri: uri } } }, () => ({
      content: [],
      structuredContent: readings.shift(),
    }));
    mcp.registerTool("reset", {}, () => ({ content: [] }));
    return mcp;
  }
  const view = await startHost("openwork-dashboard", server).launch("rain");
  const app = newApp();
  const ext = extendApp(app);
  await app.connect(view.transport);
  await view.ready();
  const seen = [];
  ext.toolOutput.subscribe((output) => seen.push(output?.n));
  await view.refresh();
  await view.refresh();
  expect(seen.filter(Boolean)).toEqual([1, 2]);
  expect(ext.openwork.mcpApp.get().toolName).toBe("rain");

  expect(needsClick(await failure(ext.callTool("reset")))).toBe(true);
  view.click();
  expect((await ext.callTool("reset")).content).toEqual([]);
});
