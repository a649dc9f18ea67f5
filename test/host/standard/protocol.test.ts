import { describe, expect, test, vi } from "vitest";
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

const open = (options) => openTally("standard", options);
const text = (words) => [{ type: "text", text: words }];

describe("the frame", () => {
  const ui = (origin) => ({ _meta: { ui: { csp: { connectDomains: [origin] } } } });

  test("has the restrictive policy when nothing is declared", async () => {
    expect((await open()).view.resource.directives).toMatchObject({
      "default-src": [],
      "script-src": ["'self'", "'unsafe-inline'"],
      "img-src": ["'self'", "data:"],
      "connect-src": [],
      "object-src": [],
    });
  });

  test.each([
    ["the listing alone", { listed: ui("https://list.example") }, ["https://list.example"]],
    [
      "both",
      { listed: ui("https://list.example"), item: ui("https://item.example") },
      ["https://item.example"],
    ],
    [
      "the listing, under an item with other settings",
      { listed: ui("https://list.example"), item: { _meta: { ui: {} } } },
      [],
    ],
  ])("takes its CSP from %s", async (_, server, origins) => {
    const { view, app } = await open({ server });
    expect(view.resource.csp.connectDomains).toEqual(origins);
    expect(app.getHostCapabilities().sandbox.csp.connectDomains).toEqual(origins);
  });

  test("warns of an entry of its CSP that allows nothing", async () => {
    const { host, view } = await open({ server: { item: ui("https://a.example, https://b.example") } });
    expect(view.allowsConnection("https://a.example/")).toBe(false);
    expect(host.violations).toMatchObject([
      { severity: "warning", subject: appUri, message: expect.stringContaining("https://b.example") },
    ]);
  });

  test("refuses another MIME type before the tool runs", async () => {
    const { server, ran } = tallyServer({ item: { mimeType: "text/html" } });
    const host = startHost("standard", server);
    expect((await failure(host.launch("show"))).code).toBe("invalid-resource");
    expect([rulesOf(host), ran("show")]).toEqual([["resource-mime-type"], 0]);
  });
});

test("it has nothing of a vendor's", async () => {
  const { host, app } = await open();
  expect(
    JSON.stringify([app.getHostCapabilities(), app.getHostContext(), host.clientCapabilities]),
  ).not.toMatch(/openai|openwork/);
  expect(
    (await failure(app.request({ method: "openai/files/open", params: { path: "/a" } }, anything))).code,
  ).toBe(-32601);
});

test("a malformed key of MCP Apps is a violation", async () => {
  const { host } = await open({
    server: { item: { _meta: { ui: { csp: { connectDomains: "https://a.example" } } } } },
  });
  expect(host.violations).toMatchObject([
    { rule: "valid-payload", subject: appUri, message: expect.stringContaining("connectDomains") },
  ]);
});

test("a test's handler can answer a method of MCP Apps, but not the handshake", async () => {
  const { app, view } = await open({ host: { handlers: { openLink: () => ({ isError: true }) } } });
  expect([await app.openLink({ url: "https://example.com/" }), view.openedLinks]).toEqual([
    { isError: true },
    [],
  ]);
  expect((await failure(open({ host: { handlers: { initialize() {} } } }))).message).toContain(
    "Unknown handler",
  );
});

test("a host context with one style variable is accepted", async () => {
  const styles = { variables: { "--font-sans": "serif" } };
  expect((await open({ host: { hostContext: { styles } } })).app.getHostContext().styles).toEqual(styles);
});

describe("a call that the App follows", () => {
  async function mounted(launchResult) {
    const { server, state } = tallyServer();
    state.launchResult = launchResult;
    const host = startHost("standard", server);
    const view = await host.mount("show");
    const app = newApp();
    const connected = await connectApp(view, app);
    app.addEventListener("toolinputpartial", (params) =>
      connected.events.push(["partial", params.arguments]),
    );
    return { host, view, ...connected };
  }

  test("streams its input, and then gives the whole and the result, once", async () => {
    const { view, events } = await mounted();
    await view.streamInput({ city: "Os" });
    await view.run({ city: "Oslo" });
    expect(events).toMatchObject([
      ["partial", { city: "Os" }],
      ["input", { city: "Oslo" }],
      ["result", { structuredContent: { count: 0 } }],
    ]);
    for (const late of [view.streamInput({}), view.run(), view.cancel()])
      expect((await failure(late)).code).toBe("wrong-status");
  });

  test.each([
    ["the user", (view) => view.cancel()],
    ["closing its view", (view) => view.close()],
  ])("is cancelled by %s, for the App and the server", async (_, stop) => {
    const [started, aborted] = [gate(), gate()];
    const { view, events } = await mounted((_args, { mcpReq }) => {
      mcpReq.signal.addEventListener("abort", aborted.open);
      started.open();
      return new Promise(() => {});
    });
    const running = failure(view.run());
    await started.opened;
    await stop(view);
    await aborted.opened;
    expect([(await running).code, view.status, events.map(([kind]) => kind)]).toEqual([
      "cancelled",
      "cancelled",
      ["input", "cancelled"],
    ]);
  });
});

test("a change of context during the handshake is sent only after it", async () => {
  const host = startHost("standard", tallyServer().server);
  const view = await host.launch("show");
  const { transport } = view;
  const send = transport.send.bind(transport);
  transport.send = async (message) => {
    if (message.method === "ui/notifications/initialized") await view.updateContext({ theme: "dark" });
    return send(message);
  };
  const { app } = await connectApp(view);
  const notifications = host.log.entries({ view: view.id, kind: "notification" });
  expect([notifications[0].from, app.getHostContext().theme]).toEqual(["app", "dark"]);
});

describe("display modes", () => {
  test("come with their container, and only inline follows the App's height", async () => {
    const { app, view } = await open();
    await app.sendSizeChanged({ height: 5000 });
    await view.ready();
    expect(view.height).toBe(600);
    expect(await app.requestDisplayMode({ mode: "pip" })).toEqual({ mode: "pip" });
    expect([app.getHostContext().containerDimensions, view.height]).toEqual([
      { width: 400, height: 300 },
      300,
    ]);
  });

  test("are only those that the App declares", async () => {
    const { app, view } = await open({ app: newApp({ availableDisplayModes: ["fullscreen"] }) });
    expect(app.getHostContext().displayMode).toBe("fullscreen");
    expect(await app.requestDisplayMode({ mode: "pip" })).toEqual({ mode: "fullscreen" });
    expect((await failure(view.setDisplayMode("inline"))).code).toBe("unsupported");
  });
});

test("a message goes out with the last context of each App", async () => {
  const { host, app, view } = await open();
  await app.updateModelContext({ content: text("old") });
  await app.updateModelContext({ structuredContent: { row: 2 } });
  await app.sendMessage({ role: "user", content: text("Explain") });
  expect(host.messages).toEqual([
    { view: view.id, content: text("Explain"), context: [{ view: view.id, structuredContent: { row: 2 } }] },
  ]);
  host.removeContext(view.id);
  expect(host.modelContext).toEqual([]);
  expect((await failure(app.sendMessage({ role: "user", content: "Explain" }))).code).toBe(-32602);
});

test.each([
  ["file:///out/export.json?x=1", "export.json"],
  ["file:///a/..%2F..%2Fkeys", "keys"],
  ["file:///a/..", "download"],
])("the download %s is called %s", async (uri, name) => {
  const { host, app } = await open();
  await app.downloadFile({ contents: [{ type: "resource", resource: { uri, text: "{}" } }] });
  expect(host.downloads).toMatchObject([{ name }]);
});

test("visibility decides what the model and the App can list and call", async () => {
  const setup = ({ tool }) => {
    for (const audience of ["app", "model"]) {
      tool(`for_${audience}`, { _meta: { ui: { resourceUri: appUri, visibility: [audience] } } }, () => ({
        content: [],
      }));
    }
  };
  const { host, app, call } = await open({ server: { setup } });
  const own = (tools) => tools.map(({ name }) => name).filter((name) => name.startsWith("for_"));
  expect(own(await host.modelTools())).toEqual(["for_model"]);
  expect(own((await app.request({ method: "tools/list" }, anything)).tools)).toEqual(["for_app"]);
  expect((await failure(host.launch("for_app"))).code).toBe("tool-not-visible");
  expect((await failure(call("for_model"))).message).toContain("not visible");
});

test("an App's own tools last as long as it does, and it can ask to be torn down", async () => {
  const app = newApp({ tools: {} });
  app.registerTool("board", {}, () => ({ content: text("xo") }));
  const onteardown = vi.fn(() => ({}));
  app.onteardown = onteardown;
  const { view } = await open({ app });
  expect(await view.appTools()).toMatchObject([{ name: "board" }]);
  expect((await view.callAppTool("board")).content).toEqual(text("xo"));
  await app.requestTeardown();
  await vi.waitFor(() => expect(view.state).toBe("closed"));
  expect([
    onteardown.mock.calls.length,
    await view.appTools(),
    (await failure(view.callAppTool("board"))).code,
  ]).toEqual([1, [], "closed"]);
});

test("sampling is there only with `onSampling`, and never with tools", async () => {
  const params = { messages: [], maxTokens: 5 };
  const answer = { role: "assistant", model: "test", content: text("hi")[0] };
  const ask = ({ app }, more) =>
    app.request({ method: "sampling/createMessage", params: { ...params, ...more } }, anything);
  const sampling = await open({ host: { onSampling: () => answer } });
  expect(await ask(sampling)).toEqual(answer);
  expect((await failure(ask(sampling, { tools: [] }))).code).toBe(-32601);
  expect((await failure(ask(await open()))).code).toBe(-32601);
});
