import { describe, expect, test } from "vitest";
import { codesOf, connectApp, failure, gate, openTally, rulesOf } from "../support/harness.js";
import { appUri } from "../support/server.js";

describe("the click grant", () => {
  test("a read-only helper runs with no click", async () => {
    const { call, host } = await openTally();
    expect((await call("peek")).structuredContent).toEqual({ count: 0 });
    expect(host.violations).toEqual([]);
  });

  test("a write with no click fails before the server, and only the test sees the code", async () => {
    const { call, host, ran, view } = await openTally();
    const error = await failure(call("add"));
    expect(error.code).toBe(-32603);
    expect(error.message).toContain("requires user approval");
    expect(error.data).toBeUndefined();
    expect(JSON.stringify(host.log.entries({ to: "app" }))).not.toContain("tool_requires_approval");
    expect(host.refusals).toMatchObject([
      { code: "tool_requires_approval", method: "tools/call", view: view.id },
    ]);
    expect(host.violations).toMatchObject([{ rule: "click-for-writes", party: "app" }]);
    expect(ran("add")).toBe(0);
  });

  test.each(["click", "pressKey"])("%s approves one write, and the next needs another", async (action) => {
    const { call, view, state } = await openTally();
    view[action]();
    await call("add");
    await failure(call("add"));
    view[action]();
    await call("add");
    expect(state.count).toBe(2);
  });

  test("two clicks don't add up, and of two racing writes the first gets the grant", async () => {
    const { call, view } = await openTally();
    view.click();
    view.click();
    const outcomes = await Promise.allSettled([call("add"), call("add")]);
    expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected"]);
  });

  test("a scripted click approves nothing", async () => {
    const { call, view, ran } = await openTally();
    view.click({ trusted: false });
    await failure(call("add"));
    expect(ran("add")).toBe(0);
  });

  test.each([
    [1500, 1],
    [1501, 0],
  ])("a write %i ms after the click runs %i times", async (age, runs) => {
    const { call, view, host, ran } = await openTally();
    view.click();
    host.advance(age);
    await call("add").catch(() => {});
    expect(ran("add")).toBe(runs);
  });

  test.each(["peek", "missing"])("a call of %s spends the click", async (name) => {
    const { call, view, host } = await openTally();
    view.click();
    await call(name).catch(() => {});
    await failure(call("add"));
    expect(codesOf(host).at(-1)).toBe("tool_requires_approval");
  });

  test("a malformed call spends it too", async () => {
    const { view, call } = await openTally();
    view.click();
    await failure(call(5));
    expect(view.hasClick).toBe(false);
  });

  test("a closed view takes no focus from another", async () => {
    const { view, host } = await openTally();
    const other = await host.launch("show");
    await view.close();
    other.click();
    view.click();
    expect(other.hasClick).toBe(true);
  });

  test("a reloaded App doesn't inherit it", async () => {
    const { view, app, host } = await openTally();
    view.click();
    await app.close();
    await failure((await connectApp(view)).call("add"));
    expect(codesOf(host)).toEqual(["tool_requires_approval"]);
  });

  test("opening a link doesn't spend it", async () => {
    const { call, view, app } = await openTally();
    view.click();
    await app.openLink({ url: "https://example.com/" });
    expect((await call("add")).structuredContent).toEqual({ count: 1 });
  });

  test("it belongs to the focused App alone", async () => {
    const { call, view, host, ran } = await openTally();
    const other = await host.launch("show");
    const second = await connectApp(other);
    view.click();
    await failure(second.call("add"));
    other.click();
    await failure(call("add"));
    other.blur();
    await failure(second.call("add"));
    expect(ran("add")).toBe(0);
  });

  test("an App can't approve itself through _meta", async () => {
    const { app, host, ran } = await openTally();
    await failure(app.callServerTool({ name: "add", _meta: { "openwork/userInteraction": true } }));
    expect(ran("add")).toBe(0);
    expect(rulesOf(host)).toEqual(["no-self-authorization", "click-for-writes"]);
  });

  test("a read-only tool that is also destructive needs a click", async () => {
    const annotations = { readOnlyHint: true, destructiveHint: true };
    const setup = ({ tool }) => tool("purge", { annotations }, () => ({ content: [] }));
    const { call, host } = await openTally("chat", { server: { setup } });
    await failure(call("purge"));
    expect(codesOf(host)).toEqual(["tool_requires_approval"]);
  });
});

describe("what an App may call", () => {
  const setup = ({ tool }) => {
    const empty = () => ({ content: [] });
    tool("hidden", { _meta: { ui: { visibility: ["model"], resourceUri: "ui://other" } } }, empty);
    tool("foreign", { _meta: { ui: { resourceUri: "ui://other" } } }, empty);
    tool(
      "own",
      { annotations: { readOnlyHint: true }, _meta: { ui: { resourceUri: appUri, visibility: ["app"] } } },
      empty,
    );
    tool("big", { annotations: { readOnlyHint: true } }, ({ size }) => ({
      content: [{ type: "text", text: "é".repeat(size) }],
    }));
  };

  test.each([
    ["missing", "tool_not_found"],
    ["__proto__", "tool_not_found"],
    ["hidden", "tool_not_visible"],
    ["foreign", "tool_resource_mismatch"],
  ])("%s is refused as %s, before the question of a click", async (name, code) => {
    const { call, host, ran } = await openTally("chat", { server: { setup } });
    expect((await failure(call(name))).code).toBe(-32603);
    expect(codesOf(host)).toEqual([code]);
    expect(ran(name)).toBe(0);
  });

  test("a tool of its own resource runs, and isn't offered to the model", async () => {
    const { call, host, ran } = await openTally("chat", { server: { setup } });
    await call("own");
    expect(ran("own")).toBe(1);
    expect((await host.modelTools()).map(({ name }) => name)).not.toContain("own");
  });

  test("a result over 1 MiB fails after the tool has run", async () => {
    const { call, host, ran } = await openTally("chat", { server: { setup } });
    await call("big", { size: 520_000 });
    await failure(call("big", { size: 525_000 }));
    expect(ran("big")).toBe(2);
    expect(codesOf(host)).toEqual(["result_too_large"]);
    expect(host.violations).toMatchObject([{ rule: "result-size", party: "server" }]);
  });

  test("the server gets a name and arguments, with none of the App's _meta", async () => {
    const { app, host } = await openTally("chat", { host: { protocol: "legacy" } });
    await app.callServerTool({ name: "peek", arguments: { a: 1 }, _meta: { mine: 1, progressToken: 7 } });
    const sent = host.log.entries({ to: "server", method: "tools/call", kind: "request" }).at(-1);
    expect(sent.params).toEqual({ name: "peek", arguments: { a: 1 } });
  });

  test("an App's cancellation doesn't reach the server, and nothing is reported as cancelled", async () => {
    const [started, finish] = [gate(), gate()];
    const slow = async () => {
      started.open();
      await finish.opened;
      return { content: [] };
    };
    const setup = ({ tool }) => tool("slow", { annotations: { readOnlyHint: true } }, slow);
    const { app, host, events } = await openTally("chat", { server: { setup } });
    const controller = new AbortController();
    const call = failure(app.callServerTool({ name: "slow" }, { signal: controller.signal }));
    await started.opened;
    controller.abort();
    await call;
    const answered = host.log.next({ from: "server", kind: "result" });
    finish.open();
    await answered;
    expect(host.log.entries({ to: "server", method: "notifications/cancelled" })).toEqual([]);
    expect(events.map(([kind]) => kind)).toEqual(["input", "result"]);
  });

  test("a click is not enough without permission", async () => {
    const { call, host, view, ran } = await openTally();
    host.setAccess(false);
    view.click();
    await failure(call("add"));
    await failure(call("peek"));
    await failure(host.launch("show"));
    expect(codesOf(host)).toEqual(["access_denied", "access_denied", "access_denied"]);
    host.setAccess(true);
    await call("peek");
    expect([ran("add"), ran("peek")]).toEqual([0, 1]);
  });
});
