import { expect, test } from "vitest";
import { codesOf, connectApp, failure, gate, openTally } from "../support/harness.js";

const withUi = (state, ui) => {
  state.contents[0]._meta = { ui };
};

test("a tile refreshes in the same document, input before each result", async () => {
  const { view, state, events, host } = await openTally("dashboard", { args: { day: 1 } });
  for (const result of [{ structuredContent: { n: 1 } }, {}, { structuredContent: { n: 2 } }]) {
    state.launchResult = () => ({ content: [], ...result });
    const refreshed = await view.refresh();
    expect([refreshed.outcome, refreshed.view === view]).toEqual(["updated", true]);
  }
  const delivered = events
    .slice(2)
    .map(([kind, value]) => (kind === "input" ? value : value.structuredContent));
  expect(delivered).toEqual([{ day: 1 }, { n: 1 }, { day: 1 }, undefined, { day: 1 }, { n: 2 }]);
  expect(host.log.entries({ method: "ui/initialize", kind: "request" })).toHaveLength(1);
});

test("overlapping refreshes deliver in order", async () => {
  const { view, state, events } = await openTally("dashboard");
  let n = 0;
  state.launchResult = async () => {
    const mine = ++n;
    await new Promise((resolve) => setTimeout(resolve, mine === 1 ? 20 : 0));
    return { content: [], structuredContent: { n: mine } };
  };
  await Promise.all([view.refresh(), view.refresh()]);
  expect([events[3][1].structuredContent, events[5][1].structuredContent]).toEqual([{ n: 1 }, { n: 2 }]);
});

test("the digest and the lease's end stay inside the host", async () => {
  const { view, host } = await openTally("dashboard");
  await view.refresh();
  expect(view.refreshMetadata).toEqual({
    resourceDigest: expect.stringMatching(/^[0-9a-f]{64}$/),
    expiresAt: host.now + 1_800_000,
  });
  expect(JSON.stringify(host.log.entries())).not.toContain(view.refreshMetadata.resourceDigest);
});

test.each([
  ["document", (state) => Object.assign(state.contents[0], { text: "<html>new</html>" })],
  ["CSP", (state) => withUi(state, { csp: { frameDomains: ["https://example.com"] } })],
  ["border", (state) => withUi(state, { prefersBorder: true })],
])("a changed %s is denied before the tool runs, and a new view takes over", async (_, change) => {
  const { view, state, events, host, ran } = await openTally("dashboard");
  let runsWhenDenied;
  host.subscribe((event) => event.type === "refusal" && (runsWhenDenied = ran("show")));
  change(state);
  const { outcome, view: next } = await view.refresh();
  expect([outcome, codesOf(host), runsWhenDenied, ran("show")]).toEqual([
    "replaced",
    ["mcp_app_resource_changed"],
    1,
    2,
  ]);
  expect([events.length, view.state, view.lease.state, next.lease.state]).toEqual([
    2,
    "closed",
    "released",
    "live",
  ]);
  expect((await connectApp(next)).events).toHaveLength(2);
});

test("the order of CSP origins and of argument keys changes nothing", async () => {
  const origins = ["https://a.example", "https://b.example"];
  const item = { _meta: { ui: { csp: { connectDomains: origins } } } };
  const { view, state } = await openTally("dashboard", { server: { item }, args: { a: 1, b: 2 } });
  withUi(state, { csp: { connectDomains: origins.toReversed() } });
  expect((await view.refresh({ arguments: { b: 2, a: 1 } })).outcome).toBe("updated");
});

test("a resource that has become invalid replaces nothing, and the tool doesn't run", async () => {
  const { view, state, ran } = await openTally("dashboard");
  withUi(state, { permissions: { camera: {} } });
  expect((await failure(view.refresh())).code).toBe("unsupported_resource_permissions");
  expect([view.state, ran("show")]).toEqual(["open", 1]);
});

test.each([
  ["input", { arguments: { day: 2 } }, () => {}],
  ["scope", { workspace: "other" }, () => {}],
  ["policy", {}, (host) => [false, true].forEach((permitted) => host.setAccess(permitted))],
])("a changed %s makes a new document", async (_, options, prepare) => {
  const { view, host, events } = await openTally("dashboard");
  prepare(host);
  const { outcome, view: next } = await view.refresh(options);
  expect([outcome, events.length, host.views.map(({ id }) => id)]).toEqual(["replaced", 2, [next.id]]);
  expect([next.arguments, next.scope.workspace]).toEqual([
    options.arguments ?? {},
    options.workspace ?? "workspace",
  ]);
});

test("a refresh neither extends the lease nor recovers from its end", async () => {
  const { view, host, ran } = await openTally("dashboard");
  host.advance(29 * 60_000);
  await view.refresh();
  host.advance(60_000);
  expect((await failure(view.refresh())).code).toBe("stale_launch_context");
  expect((await failure(view.refresh({ arguments: { day: 2 } }))).code).toBe("stale_launch_context");
  expect([ran("show"), host.views.length]).toEqual([2, 1]);
});

test("a refresh approves no write, and needs permission", async () => {
  const { view, host, call } = await openTally("dashboard");
  await view.refresh();
  await failure(call("add"));
  host.setAccess(false);
  await failure(view.refresh());
  expect(codesOf(host)).toEqual(["tool_requires_approval", "access_denied"]);
});

test.each([
  ["chat", {}],
  ["cached", {}],
  ["dashboard", { annotations: {} }],
])("a %s view with the tool %o is not eligible", async (surface, launchTool) => {
  const { view, ran } = await openTally(surface, { server: { launchTool } });
  expect((await failure(view.refresh())).code).toBe("mcp_app_refresh_denied");
  expect([view.refreshMetadata, ran("show")]).toEqual([undefined, 1]);
});

test("a tool that has stopped being read-only is not run again", async () => {
  const { view, state, ran } = await openTally("dashboard");
  state.launchTool.update({ annotations: { readOnlyHint: false } });
  expect((await failure(view.refresh())).code).toBe("mcp_app_refresh_denied");
  expect((await failure(view.refresh({ arguments: { day: 2 } }))).code).toBe("tool_requires_approval");
  expect(ran("show")).toBe(1);
});

test("a failed refresh is not retried, and the tile keeps its result", async () => {
  const { view, state, events, ran } = await openTally("dashboard");
  state.launchResult = () => ({ content: [], isError: true });
  expect((await failure(view.refresh())).code).toBe("tool_call_failed");
  expect([events.length, view.result.structuredContent, ran("show")]).toEqual([2, { count: 0 }, 2]);
});

/** Starts `action` on a tile, and does `meanwhile` while the tool runs. */
async function interrupt(action, meanwhile) {
  const tile = await openTally("dashboard");
  const [started, finish] = [gate(), gate()];
  tile.state.launchResult = () => {
    started.open();
    return finish.opened;
  };
  const failed = failure(action(tile.view));
  await started.opened;
  await meanwhile(tile);
  finish.open({ content: [] });
  return { ...tile, code: (await failed).code };
}

test.each([
  ["a refresh", (view) => view.refresh(), "stale_launch_context"],
  ["a refresh that would replace it", (view) => view.refresh({ arguments: { day: 2 } }), "cancelled"],
  ["Run", (view) => view.run(), "cancelled"],
])("a tile that closes during %s is given nothing, and stays away", async (_, action, expected) => {
  const { code, events, host } = await interrupt(action, ({ view }) => view.close());
  expect([code, events.length, host.views]).toEqual([expected, 2, []]);
});

test("a user who loses permission during a refresh gets no result", async () => {
  const { code, events } = await interrupt(
    (view) => view.refresh(),
    ({ host }) => host.setAccess(false),
  );
  expect([code, events.length]).toEqual(["access_denied", 2]);
});

test("pressing Run twice leaves one tile", async () => {
  const { view, host, ran } = await openTally("cached");
  const [next, error] = await Promise.all([view.run(), failure(view.run())]);
  expect([host.views.map(({ id }) => id), error.code, ran("show")]).toEqual([[next.id], "closed", 2]);
});
