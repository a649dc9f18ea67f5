import { App as OldApp } from "ext-apps-v1";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import {
  anything,
  connectApp,
  failure,
  gate,
  newApp,
  openTally,
  rulesOf,
  startHost,
} from "../support/harness.js";
import { appUri, tallyServer } from "../support/server.js";

async function launchWith(result, surface = "chat", options = {}) {
  const { server, state } = tallyServer();
  state.launchResult = () => result;
  const host = startHost(`openwork-${surface}`, server, options);
  return { host, ...(await connectApp(await host.launch("show", { day: 1 }))) };
}

describe("delivery", () => {
  test.each([
    ["2.x", () => newApp()],
    ["1.7.5", () => newApp({}, OldApp)],
  ])("an ext-apps %s App gets whole input and then the result, after it has initialized", async (_, app) => {
    const { host, events, call } = await openTally("chat", { args: { day: 1 }, app: app() });
    const entries = host.log.entries({ view: "view-1" });
    expect(entries.map(({ method }) => method)).toEqual([
      "ui/initialize",
      "ui/initialize",
      "ui/notifications/initialized",
      "ui/notifications/tool-input",
      "ui/notifications/tool-result",
    ]);
    expect(entries[1].result.protocolVersion).toBe("2026-01-26");
    expect(events).toMatchObject([
      ["input", { day: 1 }],
      ["result", { structuredContent: { count: 0 } }],
    ]);
    expect((await call("peek")).structuredContent).toEqual({ count: 0 });
  });

  test.each([false, true])("a result keeps its four parts, with isError: %s", async (isError) => {
    const result = {
      content: [{ type: "text", text: "hi" }],
      structuredContent: { a: 1 },
      _meta: { mine: 2 },
      isError,
    };
    const { events } = await launchWith(result, "chat", { gateway: false, protocol: "legacy" });
    expect(events[1][1]).toEqual(result);
  });

  test("an App that connects late still gets its result, once", async () => {
    const view = await startHost("openwork-chat", tallyServer().server).launch("show");
    await new Promise((resolve) => setTimeout(resolve, 50));
    expect((await connectApp(view)).events.map(([kind]) => kind)).toEqual(["input", "result"]);
  });

  test("nothing mounts while the tool runs, and a cancelled launch mounts nothing", async () => {
    const { server, state } = tallyServer();
    const started = gate();
    state.launchResult = () => new Promise(() => started.open());
    const host = startHost("openwork-chat", server);
    const controller = new AbortController();
    const launch = failure(host.launch("show", {}, { signal: controller.signal }));
    await started.opened;
    expect(host.views).toEqual([]);
    controller.abort();
    expect((await launch).code).toBe("cancelled");
    expect([host.views, host.log.entries({ to: "app" })]).toEqual([[], []]);
  });

  test("a failed dashboard launch mounts nothing", async () => {
    const error = await failure(
      launchWith({ content: [{ type: "text", text: "no data" }], isError: true }, "dashboard"),
    );
    expect(error).toMatchObject({ code: "tool_call_failed", message: expect.stringContaining("no data") });
  });

  test("a saved failure makes no live tile, and a cancelled launch shows no saved result", async () => {
    const host = startHost("openwork-dashboard", tallyServer().server);
    const launch = (options) => failure(host.launch("show", {}, options));
    expect((await launch({ result: { content: [], isError: true } })).code).toBe("tool_call_failed");
    expect((await launch({ result: { content: [] }, signal: AbortSignal.abort() })).code).toBe("cancelled");
    expect(host.views).toEqual([]);
  });

  test("a saved result is shown without running the tool", async () => {
    const { server, ran } = tallyServer();
    const result = { content: [], structuredContent: { count: 9 } };
    const { events } = await connectApp(
      await startHost("openwork-cached", server).launch("show", {}, { result }),
    );
    expect([events[1][1], ran("show")]).toEqual([result, 0]);
  });
});

describe("layout and links", () => {
  test.each(["inline", "fullscreen", "pip"])("a request for %s stays inline", async (mode) => {
    const { app, view, host } = await openTally();
    expect(await app.requestDisplayMode({ mode })).toEqual({ mode: "inline" });
    expect(view.displayMode).toBe("inline");
    expect(host.log.entries({ method: "ui/notifications/host-context-changed" })).toEqual([]);
  });

  test("the host context has a theme, styles and the one mode", async () => {
    const { app } = await openTally();
    expect(Object.keys(app.getHostContext()).sort()).toEqual([
      "availableDisplayModes",
      "displayMode",
      "styles",
      "theme",
    ]);
    expect(app.getHostContext().availableDisplayModes).toEqual(["inline"]);
    expect(Object.values(app.getHostContext().styles.variables).filter(Boolean)).toHaveLength(24);
  });

  test.each([
    [{ width: 500 }, 320],
    [{ height: 450.2 }, 451],
    [{ height: 5000 }, 800],
    [{ height: -3 }, 1],
  ])("after the size %o the view is %i px high", async (size, height) => {
    const { app, view } = await openTally();
    await app.sendSizeChanged(size);
    await view.ready();
    expect(view.height).toBe(height);
  });

  test("only HTTP(S) links open, and the rest report a failure", async () => {
    const { app, view, host } = await openTally();
    for (const url of ["javascript:alert(1)", "file:///tmp/a", "mailto:a@example.com", "/relative", ""]) {
      expect(await app.openLink({ url })).toEqual({ isError: true });
    }
    for (const url of ["http://example.com/", "HTTPS://example.com/a"])
      expect(await app.openLink({ url })).toEqual({});
    expect(view.openedLinks).toEqual(["http://example.com/", "HTTPS://example.com/a"]);
    expect(rulesOf(host)).toEqual(["http-links"]);
  });
});

describe("teardown", () => {
  test("asks the App, closes the bridge and invents no cancellation", async () => {
    const { app, view, host, call, events } = await openTally();
    let asked = 0;
    app.onteardown = async () => ({ asked: ++asked });
    await Promise.all([view.close(), view.close()]);
    expect([asked, view.state, host.views, events.length]).toEqual([1, "closed", [], 2]);
    await failure(call("peek"));
  });

  test("doesn't wait for an App that never answers", async () => {
    const { app, view } = await openTally();
    app.onteardown = () => new Promise(() => {});
    await view.close();
    expect(view.state).toBe("closed");
  });
});

describe("what OpenWork lacks", () => {
  test.each([
    ["ui/message", { role: "user", content: [] }],
    ["ui/update-model-context", { content: [] }],
    ["resources/read", { uri: appUri }],
    ["resources/list", {}],
    ["tools/list", {}],
    ["ui/download-file", { contents: [] }],
    ["openai/files/open", { path: "/a" }],
    ["constructor", {}],
  ])("%s is a protocol error, and nothing reaches the server", async (method, params) => {
    const { app, host } = await openTally();
    host.log.clear();
    expect((await failure(app.request({ method, params }, anything))).code).toBe(-32601);
    expect(host.log.entries({ to: "server" })).toEqual([]);
    expect(rulesOf(host)).toEqual(["capability-required"]);
  });

  test("an App's own tools are never listed or offered to the model", async () => {
    const app = newApp({ tools: {} });
    app.registerTool("mine", { description: "An App's tool" }, () => ({ content: [] }));
    const { host } = await openTally("chat", { app });
    expect((await host.modelTools()).map(({ name }) => name)).toEqual(["show", "peek", "add", "echo"]);
    expect(host.log.entries({ to: "app", kind: "request" })).toEqual([]);
  });

  test("a server is told of MCP Apps, and of no elicitation", async () => {
    const { host } = await openTally("chat", { host: { protocol: "legacy" } });
    const [{ params }] = host.log.entries({ method: "initialize", kind: "request" });
    expect(params.capabilities).toEqual({
      extensions: { "io.modelcontextprotocol/ui": { mimeTypes: ["text/html;profile=mcp-app"] } },
    });
  });
});

describe("the gateway", () => {
  test("adds its keys to _meta, and leaves provider fields of the same names alone", async () => {
    const structuredContent = { serverTools: ["mine"], schemaGuidance: "mine too" };
    const { events } = await launchWith({ content: [], structuredContent, _meta: { secret: 1 } });
    const result = events[1][1];
    expect([result.structuredContent, result.content]).toEqual([structuredContent, []]);
    expect(result._meta).toMatchObject({
      secret: 1,
      "openwork/mcpApp": { toolName: "show", resourceUri: appUri, arguments: { day: 1 } },
      "openwork/serverTools": {
        searchCapabilities: expect.any(String),
        executeCapability: expect.any(String),
      },
    });
    expect(result._meta).not.toHaveProperty("openwork/schemaGuidance");
  });

  test("guidance on an error stays out of the structured content", async () => {
    const setup = ({ tool }) =>
      tool(
        "strict",
        { inputSchema: z.object({ n: z.number() }), annotations: { readOnlyHint: true } },
        () => ({ content: [] }),
      );
    const result = await (await openTally("chat", { server: { setup } })).call("strict");
    expect([result.isError, result.structuredContent]).toEqual([true, undefined]);
    expect(result._meta["openwork/schemaGuidance"].warnings).toMatchObject([{ code: "missing_argument" }]);
  });

  test("a provider can't set a reserved key", async () => {
    const { call, host } = await openTally();
    const result = await call("echo", {
      result: { content: [], _meta: { "openwork/serverTools": {}, mine: 1 } },
    });
    expect(result._meta.mine).toBe(1);
    expect(result._meta).not.toHaveProperty("openwork/serverTools");
    expect(rulesOf(host)).toEqual(["reserved-meta-keys"]);
  });

  test("schema guidance comes in _meta and as a last text block, and the one call stays a success", async () => {
    const listed = {
      type: "object",
      properties: { n: { type: "integer" } },
      required: ["n", "m"],
      additionalProperties: false,
    };
    const lenient = {
      "~standard": { ...z.any()["~standard"], jsonSchema: { input: () => listed, output: () => listed } },
    };
    const own = { content: [{ type: "text", text: "done" }], structuredContent: { ok: true } };
    const setup = ({ tool }) =>
      tool("lax", { inputSchema: lenient, annotations: { readOnlyHint: true } }, () => own);
    const { call, ran } = await openTally("chat", { server: { setup } });
    const result = await call("lax", { n: "2", extra: 1 });
    const guidance = result._meta["openwork/schemaGuidance"];
    expect(guidance.warnings.map(({ code }) => code)).toEqual([
      "missing_argument",
      "wrong_type",
      "unknown_argument",
    ]);
    expect(result.content[0]).toEqual(own.content[0]);
    expect(JSON.parse(result.content[1].text)).toEqual({ "openwork/schemaGuidance": guidance });
    expect([result.isError, result.structuredContent, ran("lax")]).toEqual([undefined, { ok: true }, 1]);
  });
});
