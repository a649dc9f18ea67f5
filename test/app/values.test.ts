import { describe, expect, it } from "vitest";
import { z } from "zod";
import { collect, connected, settle, ways } from "./harness.js";

const result = (structuredContent?) => ({ content: [], ...(structuredContent && { structuredContent }) });
const contextChanged = "ui/notifications/host-context-changed";

describe.each(ways)("values through $way", (way) => {
  it("gives a late subscriber the first result, once", async () => {
    const { ext, bridge } = await connected(way);
    await bridge.sendToolResult(result({ n: 1 }));
    await settle(50);
    const seen = collect(ext.toolOutput);
    await settle();
    expect(seen).toEqual([{ n: 1 }]);
    expect(await ext.toolOutput.ready()).toEqual({ n: 1 });
  });

  it("keeps the output over a result that has none, and over a failed one", async () => {
    const { ext, bridge, errors } = await connected(way);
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
    const { ext, bridge, errors } = await connected(way, { options });
    await bridge.sendToolInput({});
    await bridge.sendToolResult(result({ n: 1 }));
    await bridge.sendToolResult(result({ n: "2" }));
    await settle();
    expect([ext.toolInput.get(), ext.toolOutput.get()]).toEqual([{ page: 1 }, { n: 1 }]);
    expect(errors).toMatchObject([{ code: "invalid-value", issues: [{ path: ["n"] }] }]);
  });

  it("does not let a slow schema bring back an older output", async () => {
    const output = z.object({ wait: z.number() }).refine(({ wait }) => settle(wait).then(() => true));
    const { ext, bridge } = await connected(way, { options: { output } });
    await bridge.sendToolResult(result({ wait: 20 }));
    await bridge.sendToolResult(result({ wait: 0 }));
    await settle(60);
    expect(ext.toolOutput.get()).toEqual({ wait: 0 });
  });

  it("tells of the same deep link twice, and not of other changes", async () => {
    const { ext, notify } = await connected(way);
    const seen = collect(ext.openai.deepLink);
    await notify(contextChanged, { "openai/deepLink": { url: "/a" } });
    await notify(contextChanged, { theme: "dark" });
    await notify(contextChanged, { "openai/deepLink": { url: "/a" } });
    expect(seen).toEqual([{ url: "/a" }, { url: "/a" }]);
  });

  it("tells cleared context from none", async () => {
    const { ext, notify } = await connected(way);
    expect(ext.openai.modelContext.get()).toBeUndefined();
    await notify(contextChanged, { "openai/modelContext": null });
    expect(ext.openai.modelContext.get()).toBeNull();
    expect(await ext.openai.modelContext.ready()).toBeNull();
  });

  it("does not take a fresh view's lack of context for a removal", async () => {
    const { ext, notify } = await connected(way, { context: { "openai/modelContext": null } });
    const seen = collect(ext.openai.modelContext);
    expect(ext.openai.modelContext.get()).toBeUndefined();
    await notify(contextChanged, { "openai/modelContext": { updateId: "u" } });
    await notify(contextChanged, { "openai/modelContext": null });
    expect(seen).toEqual([{ updateId: "u" }, null]);
  });

  it("tells of context that the user removes, and not of the app's own updates", async () => {
    const text = (letter) => ({ type: "text", text: letter });
    const state = (...letters) => (letters.length > 0 ? { updateId: "u", content: letters.map(text) } : null);
    const report = (...letters) => notify(contextChanged, { "openai/modelContext": state(...letters) });
    const echo = ({ content }) => report(...content.map((block) => block.text)).then(() => ({}));
    const { ext, notify } = await connected(way, { answers: { "ui/update-model-context": echo } });
    const left = [];
    ext.openai.onContextRemoved((remaining) => left.push(remaining));
    await ext.openai.setContext(["a", "b", "c"]);
    await ext.openai.clearContext();
    await ext.openai.setContext(["a", "b"]);
    await report("a", "b");
    expect(left).toEqual([]);
    await report("b");
    await report();
    await report();
    expect(left).toEqual([state("b"), null]);
  });

  it.each([
    [
      "fails",
      "tool-result",
      { isError: true, content: [{ type: "text", text: "No stock" }] },
      "request-failed",
      "No stock",
    ],
    ["is cancelled", "tool-cancelled", { reason: "By the user" }, "cancelled", "By the user"],
    ["gives the wrong output", "tool-result", result({ n: "1" }), "invalid-value", "tool output"],
  ])("learns that the launching tool %s, and recovers", async (_, name, params, code, words) => {
    const { ext, notify } = await connected(way, { options: { output: z.object({ n: z.number() }) } });
    const early = ext.toolOutput.ready().catch((error) => error);
    await notify(`ui/notifications/${name}`, params);
    const failure = { code, message: expect.stringContaining(words) };
    expect([await early, ext.toolError.get()]).toMatchObject([failure, failure]);
    await expect(ext.toolOutput.ready()).rejects.toMatchObject(failure);
    await notify("ui/notifications/tool-result", result({ n: 1 }));
    expect([await ext.toolOutput.ready(), ext.toolError.get()]).toEqual([{ n: 1 }, null]);
  });

  it("does not wait for output that a result lacks, or for the input of a cancelled call", async () => {
    const { ext, notify } = await connected(way);
    await notify("ui/notifications/tool-result", result());
    await expect(ext.toolOutput.ready()).rejects.toMatchObject({ code: "invalid-result" });
    expect(ext.toolError.get()).toBeNull();
    await notify("ui/notifications/tool-cancelled", {});
    await expect(ext.toolInput.ready()).rejects.toMatchObject({ code: "cancelled" });
  });

  it("keeps partial input apart from the checked input", async () => {
    const { ext, bridge, errors } = await connected(way, {
      options: { input: z.object({ city: z.string() }) },
    });
    const partial = collect(ext.partialToolInput);
    await bridge.sendToolInputPartial({ arguments: {} });
    await bridge.sendToolInputPartial({ arguments: { city: "Os" } });
    await settle();
    expect([partial, ext.toolInput.get(), errors]).toEqual([[{}, { city: "Os" }], undefined, []]);
  });

  it("has no file on a host without files, whatever the model passes", async () => {
    const { ext, notify } = await connected(way, { capabilities: { serverTools: {} } });
    const file = { name: "a.txt", resourceUri: "host-resource://a" };
    await notify("ui/notifications/tool-input", { arguments: { file } });
    expect([ext.toolInput.get(), ext.openai.file.get()]).toEqual([{ file }, undefined]);
  });

  it("skips a malformed slot and keeps its neighbour", async () => {
    const { ext, notify, errors } = await connected(way, {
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
    const { ext, notify, errors } = await connected(way);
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
    const { ext, bridge, errors } = await connected(way);
    const stopped = [];
    ext.toolOutput.subscribe(() => Promise.reject(new Error("listener")));
    ext.toolOutput.subscribe((value) => stopped.push(value))();
    const seen = collect(ext.toolOutput);
    await bridge.sendToolResult(result({ n: 1 }));
    await settle();
    expect([seen, stopped, errors]).toEqual([[{ n: 1 }], [], [new Error("listener")]]);
  });
});
