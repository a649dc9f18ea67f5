import { needsClick } from "@extgen/sdk/app";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { connected, desktop, settle, ways } from "./harness.js";

const openwork = { serverTools: {}, openLinks: {} };
const answers = (ext, features) => features.map((feature) => ext.supports(feature));
const signalled = [
  "fileEntrypoint",
  "fileResources",
  "fileOpening",
  "modelContext",
  "messages",
  "contextImages",
];

describe.each(ways)("calls through $way", (way) => {
  it("says what the host supports, and when it can't tell", async () => {
    const { ext } = await connected(way);
    expect(answers(ext, signalled)).toEqual(signalled.map(() => true));
    expect(answers(ext, ["openLinks", "webMcp"])).toEqual([false, false]);
    const silent = ["contextThumbnails", "messageResourceLinks", "deepLinks"];
    expect(answers(ext, silent)).toEqual(silent.map(() => undefined));
  });

  it("reports a feature that it doesn't know, and goes on", async () => {
    const { ext, errors } = await connected(way);
    const names = ["constructor", "forms"];
    expect(answers(ext, names)).toEqual([undefined, undefined]);
    expect(errors.map(({ message }) => message)).toEqual(names.map((name) => `No feature is called ${name}`));
  });

  it("takes a deep link as proof of deep links", async () => {
    const { ext } = await connected(way, { context: { "openai/deepLink": { url: "/" } } });
    expect(ext.supports("deepLinks")).toBe(true);
  });

  it("rejects, with nothing sent, what the host does not advertise", async () => {
    const { ext, sent } = await connected(way, { capabilities: {} });
    expect(answers(ext, [...signalled, "contextThumbnails"])).not.toContain(undefined);
    expect(answers(ext, signalled)).not.toContain(true);
    const { openai } = ext;
    const calls = [
      openai.send("a"),
      openai.setContext("a"),
      openai.openFile({ path: "/a" }),
      openai.writeResource({ uri: "a:b", text: "" }),
      ext.callTool("a"),
    ];
    for (const call of calls)
      await expect(call).rejects.toMatchObject({ code: "unsupported", rule: "capability-required" });
    expect(sent).toEqual([]);
  });

  it("refuses to open a relative path", async () => {
    const { ext, sent } = await connected(way);
    await expect(ext.openai.openFile({ path: "notes.txt" })).rejects.toMatchObject({
      code: "invalid-params",
      issues: [{ path: ["path"] }],
    });
    expect(sent).toEqual([]);
  });

  it("types the host's failures, and keeps their cause", async () => {
    const { ext } = await connected(way, {
      answers: {
        "openai/files/open": ({ path }) =>
          path === "/slow" ? settle(20).then(() => ({})) : Promise.reject(new Error("no such file")),
      },
    });
    await expect(ext.openai.openFile({ path: "/a" })).rejects.toMatchObject({
      code: "request-failed",
      cause: { code: -32603 },
    });
    await expect(ext.openai.send("a")).rejects.toMatchObject({
      code: "unsupported",
      cause: { code: -32601 },
    });
    const controller = new AbortController();
    const slow = ext.openai.openFile({ path: "/slow" }, { signal: controller.signal });
    controller.abort();
    await expect(slow).rejects.toMatchObject({ code: "aborted" });
  });

  it.each([
    ["ChatGPT", desktop, ["tools/call", "ui/update-model-context"]],
    ["OpenWork", openwork, ["tools/call"]],
  ])("runs one app on %s", async (_, capabilities, methods) => {
    const { ext, sent } = await connected(way, {
      capabilities,
      answers: {
        "tools/call": (params) => ({ structuredContent: params.arguments }),
        "ui/update-model-context": () => ({}),
      },
    });
    expect(await ext.callTool("pick", { id: 7 })).toEqual({ content: [], structuredContent: { id: 7 } });
    if (ext.supports("modelContext")) await ext.openai.setContext("Picked 7");
    expect(sent.map(({ method }) => method)).toEqual(methods);
  });

  it("checks a tool's output, and then rejects when the tool fails", async () => {
    const { ext } = await connected(way, { answers: { "tools/call": (params) => params.arguments } });
    const call = (result) => ext.callTool("echo", result, { output: z.object({ n: z.number() }) });
    expect(await call({ structuredContent: { n: 1 } })).toEqual({ content: [], structuredContent: { n: 1 } });
    await expect(call({ structuredContent: { n: "1" } })).rejects.toMatchObject({ code: "invalid-result" });
    const text = "The order requires user approval.";
    const failed = { isError: true, content: [{ type: "text", text }] };
    await expect(call(failed)).rejects.toMatchObject({
      code: "request-failed",
      message: text,
      cause: failed,
    });
    expect(await call(failed).catch(needsClick)).toBe(false);
    expect(await ext.callTool("echo", failed)).toEqual(failed);
  });

  it("waits for a tool as long as a form may stay open, unless it is given a timeout", async () => {
    const slowly = () => settle(2 * 3_600_000).then(() => ({ content: [] }));
    const { ext } = await connected(way, { answers: { "tools/call": slowly, "openai/files/open": slowly } });
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const calls = Promise.allSettled([
      ext.callTool("ask"),
      ext.callTool("ask", {}, { timeout: 1000 }),
      ext.openai.openFile({ path: "/a" }),
    ]);
    await vi.advanceTimersByTimeAsync(2 * 3_600_000);
    const timedOut = { reason: { code: "request-failed", message: expect.stringMatching(/timed out/) } };
    expect(await calls).toMatchObject([{ value: { content: [] } }, timedOut, timedOut]);
  });

  it("passes on progress, which restarts the timeout, and tells the host of a call that is given up", async () => {
    const { ext, sent, hostSide } = await connected(way, {
      answers: { "tools/call": () => new Promise(() => {}) },
    });
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const seen = [];
    const call = ext
      .callTool("slow", {}, { timeout: 1000, onprogress: (it) => seen.push(it) })
      .catch((it) => it);
    for (const progress of [1, 2]) {
      await vi.advanceTimersByTimeAsync(900);
      const params = { progressToken: sent[0].params._meta.progressToken, progress, total: 3 };
      await hostSide.send({ jsonrpc: "2.0", method: "notifications/progress", params });
    }
    await vi.advanceTimersByTimeAsync(900);
    expect([seen, sent.length]).toEqual([[1, 2].map((progress) => ({ progress, total: 3 })), 1]);
    await vi.advanceTimersByTimeAsync(200);
    expect([(await call).code, sent[1].method]).toEqual(["request-failed", "notifications/cancelled"]);
  });

  it("rejects open calls when the connection closes, and later ones at once", async () => {
    const { ext } = await connected(way, { answers: { "tools/call": () => new Promise(() => {}) } });
    const call = ext.callTool("slow").catch((error) => error.code);
    await ext.close();
    expect(await call).toBe("request-failed");
    await expect(ext.callTool("slow")).rejects.toMatchObject({ code: "not-connected" });
  });

  it("recognises a call that needs a click", async () => {
    const refuse = ({ name }) =>
      Promise.reject(new Error(name === "save" ? "Tool save requires user approval." : "Tool not found."));
    const { ext, app } = await connected(way, {
      capabilities: openwork,
      answers: { "tools/call": refuse },
    });
    const failures = [
      ext.callTool("save"),
      app?.callServerTool({ name: "save" }) ?? ext.callTool("save"),
      ext.callTool("other"),
      Promise.reject(null),
    ];
    expect(await Promise.all(failures.map((call) => call.catch(needsClick)))).toEqual([
      true,
      true,
      false,
      false,
    ]);
  });

  it("reads OpenWork's keys from a result, and not the provider's fields", async () => {
    const { ext, bridge, errors } = await connected(way, { capabilities: openwork });
    const serverTools = { searchCapabilities: "find", executeCapability: "run" };
    const launch = { toolName: "show", resourceUri: "ui://a/b", arguments: {} };
    const _meta = {
      "openwork/serverTools": serverTools,
      "openwork/mcpApp": launch,
      "openwork/schemaGuidance": 3,
    };
    await bridge.sendToolResult({ content: [], _meta });
    await settle();
    expect(ext.openwork.readSchemaGuidance(ext.toolResult.get())).toBeUndefined();
    await bridge.sendToolResult({
      content: [],
      structuredContent: { serverTools: { searchCapabilities: "x" } },
    });
    await settle();
    expect([ext.openwork.serverTools.get(), ext.openwork.mcpApp.get()]).toEqual([serverTools, launch]);
    expect(errors).toMatchObject([{ code: "invalid-value" }]);
  });
});
