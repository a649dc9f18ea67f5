import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { InMemoryTransport } from "@modelcontextprotocol/client";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { McpServer as OldServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { build } from "esbuild";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { listen } from "../../support/listen.js";
import { root, scratchFolder, sdkIn } from "../support/generated-host.js";
import { codesOf, connectApp, failure, newApp, openTally, rulesOf, startHost } from "../support/harness.js";
import { appUri, html, mimeType, tallyServer } from "../support/server.js";
import { wireServer } from "../support/wire-server.js";

describe("the protocol", () => {
  test("is the legacy one, so a server with only the modern one fails", async () => {
    expect((await (await openTally()).host.connect()).era).toBe("legacy");
    const { url } = await listen(toNodeHandler(createMcpHandler(tallyServer().server, { legacy: "reject" })));
    await startHost("standard", { url }).launch("show");
    expect((await failure(startHost("openwork-chat", { url }).launch("show"))).message).toContain(
      "speaks only the legacy",
    );
    expect(() => startHost("openwork-chat", { url }, { protocol: "modern" })).toThrow(
      "doesn't speak the modern",
    );
  });

  test("falls back to SSE", async () => {
    const transports = new Map();
    const { url } = await listen((request, response) => {
      const session = new URL(request.url, "http://localhost").searchParams.get("sessionId");
      if (session) return void transports.get(session).handlePostMessage(request, response);
      if (request.method !== "GET") return void response.writeHead(405).end();
      const transport = new SSEServerTransport("/messages", response);
      transports.set(transport.sessionId, transport);
      const server = new OldServer({ name: "old", version: "1" });
      server.registerResource("view", appUri, {}, () => ({
        contents: [{ uri: appUri, mimeType, text: html }],
      }));
      server.registerTool(
        "show",
        { annotations: { readOnlyHint: true }, _meta: { ui: { resourceUri: appUri } } },
        () => ({ content: [] }),
      );
      void server.connect(transport);
    });
    const { call } = await connectApp(await startHost("openwork-chat", { url }).launch("show"));
    expect([await call("show"), transports.size]).toEqual([{ content: [] }, 2]);
    expect((await failure(startHost("standard", { url }).connect())).message).toContain("405");
  });
});

describe("each call of an App", () => {
  test("has a session of its own, so state that is kept per session is lost", async () => {
    const setup = ({ tool }) => {
      let count = 0;
      tool("next", { annotations: { readOnlyHint: true } }, () => ({
        content: [],
        structuredContent: { count: ++count },
      }));
    };
    const { call, host } = await openTally("chat", { server: { setup } });
    await call("next");
    host.log.clear();
    expect((await call("next")).structuredContent).toEqual({ count: 1 });
    expect(host.log.entries({ to: "server", kind: "request" }).map(({ method }) => method)).toEqual([
      "initialize",
      "tools/list",
      "resources/read",
      "tools/call",
    ]);
  });

  test("fails once the App's resource would be refused", async () => {
    const { call, host, state, ran } = await openTally();
    state.contents[0].mimeType = "text/html";
    await failure(call("peek"));
    expect([codesOf(host), ran("peek")]).toEqual([["invalid_resource_mime"], 0]);
  });

  test.each([
    [{ structuredContent: { n: 1 } }, []],
    [{ isError: true }, []],
    [{ structuredContent: { n: "1" } }, ["tool_call_failed"]],
    [{}, ["tool_call_failed"]],
  ])("is held to the outputSchema: %j gives %j", async (result, codes) => {
    const outputSchema = { type: "object", properties: { n: { type: "number" } } };
    const tool = {
      name: "show",
      inputSchema: { type: "object" },
      outputSchema,
      annotations: { readOnlyHint: true },
      _meta: { ui: { resourceUri: appUri } },
    };
    const { source } = wireServer({
      "tools/list": () => ({ result: { tools: [tool] } }),
      "resources/read": () => ({ result: { contents: [{ uri: appUri, mimeType, text: html }] } }),
      "tools/call": () => ({ result: { content: [], ...result } }),
    });
    const host = startHost("openwork-chat", source);
    const { call } = await connectApp(await host.launch("show"));
    await call("show").catch(() => {});
    expect(codesOf(host)).toEqual(codes);
  });
});

describe("an App's start and end", () => {
  test.each([
    [10_000, []],
    [10_001, ["initialize-in-time"]],
  ])("one that initializes after %i ms gives %j", async (delay, rules) => {
    const host = startHost("openwork-chat", tallyServer().server);
    const view = await host.launch("show");
    const { transport } = view;
    host.advance(delay);
    await newApp()
      .connect(transport)
      .catch(() => {});
    await view.ready().catch(() => {});
    expect([rulesOf(host), view.state]).toEqual([rules, rules.length > 0 ? "waiting" : "open"]);
  });

  test("one that never does is given up on, and a reload can try again", async () => {
    const host = startHost("openwork-chat", tallyServer().server);
    const view = await host.launch("show");
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    await view.attach(InMemoryTransport.createLinkedPair()[0]);
    await vi.advanceTimersByTimeAsync(10_000);
    vi.useRealTimers();
    expect(await failure(view.ready())).toMatchObject({
      code: "handshake-failed",
      rule: "initialize-in-time",
    });
    expect((await connectApp(view)).events).toHaveLength(2);
  });

  test("a height of 0 is ignored, and a request for teardown closes the view", async () => {
    const { app, view } = await openTally();
    await app.sendSizeChanged({ height: 0 });
    await app.requestTeardown();
    await vi.waitFor(() => expect([view.state, view.height]).toEqual(["closed", 320]));
  });
});

test("under zod 4.7 a plain App fails as it does on the real host, and the host says why", async () => {
  const { path, remove } = scratchFolder();
  onTestFinished(remove);
  const contents = `export { createHost } from "./host/src/index.ts";
    export { extendApp } from "@extgen/sdk/app";
    export { App } from "@modelcontextprotocol/ext-apps";`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    format: "esm",
    platform: "node",
    write: false,
    alias: { zod: "zod-4.7" },
    external: ["@modelcontextprotocol/server"],
    plugins: [sdkIn(join(root, "generated"))],
  });
  writeFileSync(join(path, "bundle.mjs"), outputFiles[0].text);
  const { createHost, extendApp, App } = await import(join(path, "bundle.mjs"));
  const { server } = tallyServer();
  await using host = createHost({ profile: "openwork-chat", server });
  const view = await host.launch("show");
  await expect(newApp({}, App).connect(view.transport)).rejects.toThrow("variables");
  expect((await failure(view.ready())).message).toMatch(/24 of the 76 style variables.*zod 4\.7.*extendApp/);
  expect(rulesOf(host)).toEqual(["partial-style-variables"]);

  const extended = newApp({}, App);
  extendApp(extended);
  await extended.connect(view.transport);
  await view.ready();
  await using plain = createHost({ profile: "standard", server });
  await connectApp(await plain.launch("show"), newApp({}, App));
  await plain.updateContext({ styles: { variables: { "--font-sans": "serif" } } });
});
