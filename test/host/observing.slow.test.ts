import { fakeClock, profiles } from "@extgen/host";
import { InMemoryTransport } from "@modelcontextprotocol/client";
import { describe, expect, test, vi } from "vitest";
import { anything, connectApp, failure, newApp, openTally, rulesOf, startHost } from "./support/harness.js";
import { tallyServer } from "./support/server.js";

test.each(profiles)("%s launches an App and delivers its result", async (profile) => {
  const host = startHost(profile, tallyServer().server);
  const { events } = await connectApp(await host.launch("show", { day: 1 }));
  expect(events).toMatchObject([
    ["input", { day: 1 }],
    ["result", { structuredContent: { count: 0 } }],
  ]);
  expect([host.profile, host.violations]).toEqual([profile, []]);
});

describe("the log", () => {
  test("shows a call on both legs, with the method on each answer", async () => {
    const { host, call, view } = await openTally("standard");
    host.log.clear();
    host.advance(5);
    await call("peek");
    expect(
      host.log.entries().map(({ from, to, kind, method, view }) => [from, to, kind, method, view]),
    ).toEqual([
      ["app", "host", "request", "tools/call", view.id],
      ["host", "server", "request", "tools/call", undefined],
      ["server", "host", "result", "tools/call", undefined],
      ["host", "app", "result", "tools/call", view.id],
    ]);
    expect(host.log.entries()[0].time).toBe(fakeClock().now() + 5);
  });

  test("starts with both halves of the probe for the protocol version", async () => {
    const { host } = await openTally("standard");
    expect(host.log.entries().slice(0, 2)).toMatchObject([
      { method: "server/discover", kind: "request" },
      { method: "server/discover", kind: "result" },
    ]);
  });

  test.each([0, 3])("keeps the newest %i messages", async (logSize) => {
    const { host, call } = await openTally("standard", { host: { logSize } });
    host.log.clear();
    await call("peek");
    await call("peek");
    expect(host.log.entries().map(({ from }) => from)).toEqual(["host", "server", "host"].slice(0, logSize));
    expect(host.log.dropped).toBe(8 - logSize);
  });

  test("can't be changed by an App that edits what it was given", async () => {
    const { events, view, host } = await openTally();
    events[1][1].structuredContent.count = 99;
    const [logged] = host.log.entries({ method: "ui/notifications/tool-result" });
    expect([view.result.structuredContent, logged.params.structuredContent]).toEqual([
      { count: 0 },
      { count: 0 },
    ]);
  });

  test("a subscriber hears of each event until it stops, and a repeated violation once", async () => {
    const { host, call } = await openTally("standard", { host: { disable: ["serverTools"] } });
    const types = [];
    const stop = host.subscribe(({ type }) => types.push(type));
    await failure(call("add"));
    await failure(call("add"));
    stop();
    await failure(call("add"));
    expect(types).toEqual(["message", "refusal", "violation", "message", "message", "refusal", "message"]);
  });
});

describe("options", () => {
  test("a capability that is switched off is neither advertised nor served", async () => {
    const { app, call } = await openTally("chat", { host: { disable: ["openLinks"] } });
    expect(app.getHostCapabilities()).toEqual({ serverTools: {} });
    expect((await failure(app.openLink({ url: "https://example.com/" }))).code).toBe(-32601);
    await call("peek");
  });

  test("an injected clock and ids are used", async () => {
    const clock = fakeClock(1000);
    const { view, host } = await openTally("chat", { host: { clock, ids: (kind) => `my-${kind}` } });
    clock.advance(1_800_000);
    expect([view.id, view.lease.id, view.lease.state, host.now]).toEqual([
      "my-view",
      "my-lease",
      "expired",
      1_801_000,
    ]);
    expect(() => host.advance(-1)).toThrow("can't advance");
  });

  test("the host context reaches open views and later ones", async () => {
    const { host, app } = await openTally("chat", { host: { hostContext: { locale: "fr" } } });
    await host.updateContext({ theme: "dark" });
    const later = await connectApp(await host.launch("show"));
    for (const each of [app, later.app])
      expect(each.getHostContext()).toMatchObject({ locale: "fr", theme: "dark" });
  });
});

describe("a view", () => {
  test("attaches to any transport, and again after a reload", async () => {
    const view = await startHost("openwork-chat", tallyServer().server).launch("show");
    for (let load = 0; load < 2; load++) {
      const [hostEnd, transport] = InMemoryTransport.createLinkedPair();
      await view.attach(hostEnd);
      const { events, call } = await connectApp({ transport, ready: () => view.ready() });
      expect([events.length, (await call("peek")).structuredContent]).toEqual([2, { count: 0 }]);
    }
  });

  test("has a new transport once its App has gone, and none once closed", async () => {
    const { app, view } = await openTally();
    await app.close();
    expect(view.state).toBe("waiting");
    expect((await connectApp(view)).events).toHaveLength(2);
    await view.close();
    expect(() => view.transport).toThrow("closed");
  });

  test("says so when no App connects", async () => {
    const view = await startHost("openwork-chat", tallyServer().server, { timeout: 1000 }).launch("show");
    expect((await failure(view.ready())).message).toContain("app.connect");
  });
});

describe("a malformed message from an App", () => {
  test.each([
    ["tools/call", { name: 5 }],
    ["tools/call", { name: "peek", arguments: [] }],
    ["tools/call", undefined],
    ["ui/open-link", { url: null }],
    ["ui/request-display-mode", { mode: "huge" }],
  ])("%s with %o gets an error, and the host works on", async (method, params) => {
    const { app, call, host } = await openTally();
    expect((await failure(app.request({ method, params }, anything))).code).toBe(-32602);
    expect(rulesOf(host)).toEqual(["valid-payload"]);
    await call("peek");
  });

  test.each([
    { jsonrpc: "2.0", id: 77, method: "tools/call", params: 5 },
    { jsonrpc: "1.0", id: 77, method: "ping" },
    { jsonrpc: "2.0", id: 77, method: 7 },
    { id: 77 },
  ])("%o is answered as an invalid request", async (message) => {
    const { view, call, host } = await openTally();
    await view.transport.send(message);
    expect(host.log.entries({ to: "app", kind: "error" })).toMatchObject([
      { id: 77, error: { code: -32600 } },
    ]);
    expect(rulesOf(host)).toEqual(["valid-payload"]);
    await call("peek");
  });

  test.each([
    null,
    "text",
    [],
    { jsonrpc: "2.0", method: "ui/notifications/size-changed", params: { height: "tall" } },
  ])("%o, which has nobody to answer, is recorded", async (message) => {
    const { view, call, host } = await openTally();
    await view.transport.send(message);
    await call("peek");
    expect([rulesOf(host), view.height]).toEqual([["valid-payload"], 320]);
  });

  test("a handshake that the bridge refuses is recorded", async () => {
    const { app, host } = await openTally();
    expect((await failure(app.request({ method: "ui/initialize", params: {} }, anything))).code).toBe(-32602);
    expect(host.violations).toMatchObject([
      { rule: "valid-payload", party: "app", subject: "ui/initialize" },
    ]);
  });

  test("a call sent as a notification doesn't run", async () => {
    const { app, call, ran } = await openTally();
    await app.notification({ method: "tools/call", params: { name: "show" } });
    await call("peek");
    expect(ran("show")).toBe(1);
  });
});

test("close leaves no timer", async () => {
  const { setTimeout: set, clearTimeout: clear } = globalThis;
  const pending = new Set();
  vi.stubGlobal("setTimeout", (run, delay, ...args) => {
    const timer = set(() => pending.delete(timer) && run(...args), delay);
    pending.add(timer);
    return timer;
  });
  vi.stubGlobal("clearTimeout", (timer) => pending.delete(timer) && clear(timer));
  try {
    const setup = ({ tool }) =>
      tool("stuck", { annotations: { readOnlyHint: true } }, () => new Promise(() => {}));
    const { host, call } = await openTally("dashboard", { server: { setup }, app: newApp() });
    const sent = host.log.next({ to: "server", method: "tools/call" });
    const stuck = failure(call("stuck"));
    await sent;
    expect(pending.size).toBeGreaterThan(0);
    await host.close();
    await stuck;
    expect(pending.size).toBe(0);
  } finally {
    vi.unstubAllGlobals();
  }
});
