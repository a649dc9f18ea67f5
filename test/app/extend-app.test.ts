import { extendApp } from "@extgen/sdk/app";
import { describe, expect, it } from "vitest";
import { collect, connected, officialApps, pair, settle } from "./harness.js";

const result = (structuredContent) => ({ content: [], structuredContent });
const contextChanged = "ui/notifications/host-context-changed";

describe.each(officialApps)("$way", (way) => {
  it.each(["before", "during", "after"])("has the first context when extended %s connect", async (when) => {
    const { app, connect } = pair(way, { context: { "openai/deepLink": { url: "/a" } } });
    const connecting = when === "before" ? undefined : connect();
    if (when === "after") await connecting;
    const ext = extendApp(app);
    const seen = collect(ext.openai.deepLink);
    await (connecting ?? connect());
    expect(seen).toEqual([{ url: "/a" }]);
  });

  it("is connected by the time the first context arrives", async () => {
    const host = {
      context: { "openai/deepLink": { url: "/a" } },
      answers: { "tools/call": () => result({ n: 1 }) },
    };
    const { app, connect } = pair(way, host);
    const called = new Promise((resolve) => {
      extendApp(app).openai.deepLink.subscribe(() => resolve(app.callServerTool({ name: "list" })));
    });
    await connect();
    expect(await called).toEqual(result({ n: 1 }));
  });

  it("leaves the app's own handlers alone, even one that throws", async () => {
    const { app, bridge, connect } = pair(way);
    const own = [];
    app.ontoolinput = (params) => own.push(params.arguments);
    const ext = extendApp(app);
    app.ontoolresult = () => {
      own.push("result");
      throw new Error("own handler");
    };
    await connect();
    await bridge.sendToolInput({ arguments: { a: 1 } });
    await bridge.sendToolResult(result({ n: 1 }));
    await settle();
    expect(own).toEqual([{ a: 1 }, "result"]);
    expect([ext.toolInput.get(), ext.toolOutput.get()]).toEqual([{ a: 1 }, { n: 1 }]);
  });

  it("gives a second client of the app what the first has seen", async () => {
    const { app, bridge, notify } = await connected(way);
    await bridge.sendToolResult(result({ n: 1 }));
    await notify(contextChanged, { "openai/deepLink": { url: "/b" } });
    await notify(contextChanged, { theme: "dark" });
    const second = extendApp(app);
    expect([second.toolOutput.get(), second.openai.deepLink.get()]).toEqual([{ n: 1 }, { url: "/b" }]);
  });

  it("can't tell, and sends nothing, before it has connected", async () => {
    const ext = extendApp(pair(way).app);
    expect(ext.supports("messages")).toBeUndefined();
    await expect(ext.openai.send("a")).rejects.toMatchObject({ code: "not-connected" });
  });

  it("passes requests that it does not answer to the app's own fallback", async () => {
    const { app, ext, ask } = await connected(way);
    app.fallbackRequestHandler = async () => ({ own: true });
    ext.onTeardown(() => {});
    expect([await ask("other/method"), await ask("ui/resource-teardown")]).toEqual([{ own: true }, {}]);
  });
});
