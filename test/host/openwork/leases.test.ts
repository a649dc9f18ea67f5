import { describe, expect, test } from "vitest";
import { codesOf, connectApp, failure, openTally } from "../support/harness.js";

const minutes = 60_000;

describe("the lease", () => {
  test("ends 30 minutes after the launch, whatever is called or clicked", async () => {
    const { call, host, view, app } = await openTally();
    host.advance(30 * minutes - 1);
    view.click();
    await call("add");
    host.advance(1);
    view.click();
    await failure(call("add"));
    await failure(call("peek"));
    expect(codesOf(host)).toEqual(["stale_launch_context", "stale_launch_context"]);
    expect(view.lease.state).toBe("expired");
    expect(await app.openLink({ url: "https://example.com/" })).toEqual({ isError: true });
  });

  test("outlives a click, and reads go on", async () => {
    const { call, host, view } = await openTally();
    view.click();
    host.advance(1501);
    await failure(call("add"));
    await call("peek");
    expect([codesOf(host), view.lease.state]).toEqual([["tool_requires_approval"], "live"]);
  });

  test("a fresh launch gets a new one", async () => {
    const { host, view } = await openTally();
    host.advance(31 * minutes);
    const next = await host.launch("show");
    await (await connectApp(next)).call("peek");
    expect([view.lease.id, next.lease.id]).toEqual(["lease-1", "lease-2"]);
  });

  test("closing releases it before the App hears of the teardown", async () => {
    const { app, call, view, ran } = await openTally();
    let outcome;
    app.onteardown = async () => {
      outcome = await failure(call("peek"));
      return {};
    };
    await view.close();
    expect(outcome.message).toContain("released");
    expect(ran("peek")).toBe(0);
  });

  test("closing stops a call that hasn't reached the server", async () => {
    const { call, host, view, ran } = await openTally();
    host.server.forgetTools();
    const listing = host.log.next({ method: "tools/list", kind: "request" });
    view.click();
    const pending = failure(call("add"));
    await listing;
    await view.close();
    await pending;
    await host.server.tools();
    expect(ran("add")).toBe(0);
  });

  test("removing the endpoint retires it", async () => {
    const { call, host, view } = await openTally("dashboard");
    host.removeEndpoint();
    await failure(call("peek"));
    await failure(view.run());
    expect(codesOf(host)).toEqual(["stale_launch_context", "access_denied"]);
  });

  test("each pane's lease keeps its own workspace, session and engine; a tile has no session", async () => {
    const { host, view } = await openTally();
    const pane = await host.launch("show", {}, { workspace: "b", session: "2", engine: "local" });
    expect(pane.lease.scope).toEqual({ workspace: "b", session: "2", engine: "local" });
    await pane.close();
    expect(view.lease).toMatchObject({
      state: "live",
      scope: { workspace: "workspace", session: "session" },
    });
    expect((await openTally("dashboard")).view.lease.scope).toEqual({ workspace: "workspace" });
  });
});

describe("surfaces", () => {
  test.each(["chat", "dashboard"])("%s advertises tools and links", async (surface) => {
    const { app } = await openTally(surface);
    expect(app.getHostCapabilities()).toEqual({ serverTools: {}, openLinks: {} });
  });

  test.each(["archived", "cached", "preview"])(
    "%s advertises and allows neither, even after a click",
    async (surface) => {
      const { app, call, view, ran, events } = await openTally(surface);
      view.click();
      expect(app.getHostCapabilities()).toEqual({});
      expect((await failure(call("peek"))).code).toBe(-32601);
      expect((await failure(app.openLink({ url: "https://example.com/" }))).code).toBe(-32601);
      expect([ran("peek"), view.lease, events.length]).toEqual([0, undefined, 2]);
      expect(view.scope.session).toBe(surface === "archived" ? "session" : undefined);
    },
  );

  test.each([
    ["chat", "archived"],
    ["dashboard", "cached"],
  ])(
    "a view restored from %s is %s, shows the saved result and can't use the old lease",
    async (surface, saved) => {
      const { view, ran } = await openTally(surface);
      const restored = await view.restore();
      const { call, events } = await connectApp(restored);
      await failure(call("peek"));
      expect([restored.surface, view.lease.state, ran("show")]).toEqual([saved, "released", 1]);
      expect(events[1][1].structuredContent).toEqual({ count: 0 });
    },
  );

  test("Run on a cached tile obtains a lease, but only if the launch succeeds", async () => {
    const { view, state } = await openTally("cached");
    state.launchResult = () => ({ content: [], isError: true });
    await failure(view.run());
    expect(view.state).toBe("open");
    state.launchResult = undefined;
    const live = await view.run();
    await (await connectApp(live)).call("peek");
    expect([view.state, live.surface, live.lease.state]).toEqual(["closed", "dashboard", "live"]);
  });

  test("an archived conversation has no Run", async () => {
    const { view } = await openTally("archived");
    expect((await failure(view.run())).message).toContain("dashboard tile");
  });
});
