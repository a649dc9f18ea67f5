import { extendApp } from "@extgen/sdk/app";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { collect, connected, pair, settle, versions } from "./harness.js";

const result = (structuredContent?) => ({ content: [], ...(structuredContent && { structuredContent }) });
const contextChanged = "ui/notifications/host-context-changed";

describe.each(versions)("values on App $version", (version) => {
  it("gives a late subscriber the first result, once", async () => {
    const { ext, bridge } = await connected(version);
    await bridge.sendToolResult(result({ n: 1 }));
    await settle(50);
    const seen = collect(ext.toolOutput);
    await settle();
    expect(seen).toEqual([{ n: 1 }]);
    expect(await ext.toolOutput.ready()).toEqual({ n: 1 });
  });

  it("keeps the output over a result that has none, and over a failed one", async () => {
    const { ext, bridge, errors } = await connected(version);
    const [outputs, results] = [collect(ext.toolOutput), collect(ext.toolResult)];
    for (const next of [
      result({ n: 1 }),
      result(),
      { ...result({ n: 0 }), isError: true },
      result({ n: 2 }),
    ]) {
      await bridge.sendToolResult(next);
    }
    await settle();
    expect(outputs).toEqual([{ n: 1 }, { n: 2 }]);
    expect(results).toHaveLength(4);
    expect(errors).toEqual([]);
  });

  it("checks input and output with the given schemas, and skips what fails", async () => {
    const options = { input: z.object({ page: z.number().default(1) }), output: z.object({ n: z.number() }) };
    const { ext, bridge, errors } = await connected(version, { options });
    await bridge.sendToolInput({});
    await bridge.sendToolResult(result({ n: 1 }));
    await bridge.sendToolResult(result({ n: "2" }));
    await settle();
    expect([ext.toolInput.get(), ext.toolOutput.get()]).toEqual([{ page: 1 }, { n: 1 }]);
    expect(errors).toMatchObject([{ code: "invalid-value", issues: [{ path: ["n"] }] }]);
  });

  it("does not let a slow schema bring back an older output", async () => {
    const output = z.object({ wait: z.number() }).refine(({ wait }) => settle(wait).then(() => true));
    const { ext, bridge } = await connected(version, { options: { output } });
    await bridge.sendToolResult(result({ wait: 20 }));
    await bridge.sendToolResult(result({ wait: 0 }));
    await settle(60);
    expect(ext.toolOutput.get()).toEqual({ wait: 0 });
  });

  it.each(["before", "during", "after"])("has the first context when extended %s connect", async (when) => {
    const { app, connect } = pair(version, { context: { "openai/deepLink": { url: "/a" } } });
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
    const { app, connect } = pair(version, host);
    const called = new Promise((resolve) => {
      extendApp(app).openai.deepLink.subscribe(() => resolve(app.callServerTool({ name: "list" })));
    });
    await connect();
    expect(await called).toEqual(result({ n: 1 }));
  });

  it("leaves the app's own handlers alone, even one that throws", async () => {
    const { app, bridge, connect } = pair(version);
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
    const { app, bridge, notify } = await connected(version);
    await bridge.sendToolResult(result({ n: 1 }));
    await notify(contextChanged, { "openai/deepLink": { url: "/b" } });
    await notify(contextChanged, { theme: "dark" });
    const second = extendApp(app);
    expect([second.toolOutput.get(), second.openai.deepLink.get()]).toEqual([{ n: 1 }, { url: "/b" }]);
  });

  it("tells of the same deep link twice, and not of other changes", async () => {
    const { ext, notify } = await connected(version);
    const seen = collect(ext.openai.deepLink);
    await notify(contextChanged, { "openai/deepLink": { url: "/a" } });
    await notify(contextChanged, { theme: "dark" });
    await notify(contextChanged, { "openai/deepLink": { url: "/a" } });
    expect(seen).toEqual([{ url: "/a" }, { url: "/a" }]);
  });

  it("tells cleared context from none", async () => {
    const { ext, notify } = await connected(version);
    expect(ext.openai.modelContext.get()).toBeUndefined();
    await notify(contextChanged, { "openai/modelContext": null });
    expect(ext.openai.modelContext.get()).toBeNull();
    expect(await ext.openai.modelContext.ready()).toBeNull();
  });

  it("skips a malformed slot and keeps its neighbour", async () => {
    const { ext, notify, errors } = await connected(version, {
      context: { "openai/deepLink": { url: "/a" } },
    });
    await notify(contextChanged, {
      "openai/deepLink": { url: "b#c" },
      "openai/modelContext": { updateId: "u" },
    });
    expect([ext.openai.deepLink.get(), ext.openai.modelContext.get()]).toEqual([
      { url: "/a" },
      { updateId: "u" },
    ]);
    expect(errors).toMatchObject([{ code: "invalid-value", rule: "valid-payload" }]);
  });

  it("keeps context whose blocks have malformed groups", async () => {
    const { ext, notify, errors } = await connected(version);
    const blocks = (meta) =>
      Array.from({ length: 500 }, () => ({
        type: "text",
        text: "a",
        _meta: { "openai/title": "A", ...meta },
      }));
    const state = { updateId: "u", content: blocks({ "openai/group": { title: "" } }) };
    await notify(contextChanged, { "openai/modelContext": state });
    expect(ext.openai.modelContext.get()).toEqual({ updateId: "u", content: blocks({}) });
    expect(state.content[0]._meta).toHaveProperty("openai/group");
    expect(errors).toHaveLength(1);
  });

  it("goes on past a listener that fails, and stops one that asks", async () => {
    const { ext, bridge, errors } = await connected(version);
    const stopped = [];
    ext.toolOutput.subscribe(() => Promise.reject(new Error("listener")));
    ext.toolOutput.subscribe((value) => stopped.push(value))();
    const seen = collect(ext.toolOutput);
    await bridge.sendToolResult(result({ n: 1 }));
    await settle();
    expect([seen, stopped, errors]).toEqual([[{ n: 1 }], [], [new Error("listener")]]);
  });
});
