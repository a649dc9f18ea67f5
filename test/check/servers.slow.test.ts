import { checkServer } from "@extgen/host/check";
import { extendServer, memorySettingsStore } from "@extgen/sdk/server";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { listen } from "../support/listen.js";
import {
  app,
  cellsOf,
  failed,
  legacyOnly,
  outputSchema,
  page,
  readOnly,
  rulesOf,
  serverOf,
  settings,
  settingsCapability,
  structured,
  tool,
} from "./support/servers.js";

function garden() {
  const server = new McpServer({ name: "garden", version: "2.0.0" });
  const ext = extendServer(server, { caller: () => "everyone" });
  const ui = ext.registerUi({ uri: "ui://garden", html: page });
  const entrypoints = [{ type: "global" }, { type: "file", extensions: [".beds"] }];
  ext.registerEntrypoint("plan", { ui, title: "Plan", entrypoints, annotations: readOnly }, () => ({
    content: [],
  }));
  ext.registerSettings({
    fields: { zone: { type: "string", title: "Zone", pattern: "^[a-z]+$", default: "north" } },
    store: memorySettingsStore(),
  });
  ext.registerMentions({ search: () => [{ uri: "seed://kale", name: "Kale" }] });
  server.registerTool("order", {}, async (ctx) => {
    const fields = { seed: { type: "string", pattern: "^k" } };
    const { action } = await ext.askForm(ctx, { message: "Which?", fields });
    return { content: [{ type: "text", text: action }] };
  });
  return server;
}

const none = (count) => Array(count).fill("unsupported").join(" ");

describe("a server made with the SDK", () => {
  test("passes over HTTP in both eras, with a note for each feature that a host lacks", async () => {
    const { url } = await listen(toNodeHandler(createMcpHandler(garden)));
    const report = await checkServer({ server: { url } });
    expect(report.server).toEqual({
      name: "garden",
      version: "2.0.0",
      transport: "http",
      protocolVersions: ["2026-07-28", "2025-11-25"],
      tools: 5,
    });
    expect(report.counts).toMatchObject({ error: 0, warning: 0 });
    expect(rulesOf(report)).not.toContain("http-transport");
    expect(cellsOf(report, "File entrypoint")).toBe(`unsupported ok ${none(8)}`);
    expect(cellsOf(report, "Deep links")).toBe(`unsupported ok ok ok ${none(6)}`);
    expect(cellsOf(report, "Composer at-mentions")).toBe(`unsupported ok ok ${none(7)}`);
    expect(cellsOf(report, "Tool calls from an App")).toBe(`ok ok ok ok ok click click ${none(3)}`);
    const notes = report.findings.filter(({ subject }) => subject === "File entrypoint");
    expect(notes).toMatchObject([{ severity: "note", hosts: report.hosts.toSpliced(1, 1) }]);
  });

  test("shows the gaps of the form that a called tool asks for, and of a feature that is named", async () => {
    const report = await checkServer({ server: garden, call: { order: {} }, uses: ["modelContext"] });
    expect(report.findings.filter(({ severity }) => severity !== "note")).toMatchObject([
      { message: expect.stringContaining("OpenWork shows no forms"), hosts: report.hosts.slice(5) },
    ]);
    expect(cellsOf(report, "Extended forms")).toBe(`unsupported ok partial ${none(7)}`);
    expect(cellsOf(report, "Extended model context")).toBe(`unsupported ok partial partial ok ${none(5)}`);
    expect(report.findings).toContainEqual(
      expect.objectContaining({ hosts: ["chatgpt-web"], message: expect.stringContaining("Images") }),
    );
  });
});

describe("tools are called", () => {
  const global = [{ type: "global" }];
  const fixture = () =>
    serverOf({
      capabilities: { extensions: { ...settingsCapability, "openai/mentions": { searchTool: "search" } } },
      tools: [
        app("safe"),
        app("unmarked", { annotations: undefined, entrypoints: global }),
        app("destructive", { annotations: { readOnlyHint: true, destructiveHint: true } }),
        app("twin", { annotations: {} }),
        app("twin"),
        app("demanding", { inputSchema: { type: "object", required: ["id"] } }),
        tool("bystander"),
        tool("read", { annotations: {}, outputSchema }),
        tool("update"),
        tool("search", { annotations: {} }),
      ],
      results: { read: structured({ ...settings, values: {} }) },
    });

  test("only if they are read-only, and a host would call them by itself", async () => {
    const server = fixture();
    const report = await checkServer({ server });
    expect(report.called).toEqual(["safe"]);
    // Once as the standard host, and once as OpenWork.
    expect(server.calls).toEqual([
      ["safe", {}],
      ["safe", {}],
    ]);
    const unchecked = report.findings.filter(({ message }) => message.includes("not called"));
    expect(unchecked.map(({ subject }) => subject)).toEqual(['tool "read"', 'tool "search"']);
  });

  test("once if they are named, however many hosts there are", async () => {
    const server = fixture();
    const report = await checkServer({ server, callReadOnly: false, call: { read: {}, unmarked: { n: 1 } } });
    expect(server.calls).toEqual([
      ["unmarked", { n: 1 }],
      ["read", {}],
    ]);
    expect(rulesOf(report, "error")).toContain("settings-values-complete");
  });

  test("not at all when one that is named doesn't exist", async () => {
    const server = fixture();
    const checking = checkServer({ server, call: { unmarked: {}, constructor: {} } });
    await expect(checking).rejects.toThrow('no tool "constructor"');
    expect(server.calls).toEqual([]);
  });
});

describe("what a server gets wrong is a finding, not a failure", () => {
  const withSettings = (read) =>
    serverOf({
      capabilities: { extensions: settingsCapability },
      tools: [tool("read", { outputSchema }), tool("update")],
      results: { read },
    });
  const broken = () => Promise.reject(new Error("Out of cheese."));

  test.each([
    ["fails", failed("Out of cheese."), "settings-read-tool"],
    ["throws", broken, "settings-read-tool"],
    ["has no structured content", { content: [] }, "settings-read-tool"],
    [
      "has a pattern that would backtrack",
      structured({
        schema: { type: "object", properties: { a: { type: "string", title: "A", pattern: "^(x+)+$" } } },
        values: { a: `${"x".repeat(40)}!` },
      }),
      "settings-values-complete",
    ],
  ])("a settings read that %s", async (_, read, rule) => {
    expect(rulesOf(await checkServer({ server: withSettings(read) }), "error")).toEqual([rule]);
  });

  test("an App that can't be read, which is read once for all its tools", async () => {
    let reads = 0;
    const tools = [app("a"), app("b", { ui: { resourceUri: "ui://a" } }), app("c")];
    const server = serverOf({ tools, items: { "ui://a": () => (reads++, broken()) } });
    const report = await checkServer({ server, hosts: ["chatgpt-ios", "openwork-chat"] });
    expect(["a", "b", "c"].map((name) => cellsOf(report, name))).toEqual([
      "error error",
      "error error",
      "ok ok",
    ]);
    expect([reads, report.counts.error]).toEqual([2, 2]);
    expect(report.findings[0].message).toContain("Out of cheese.");
  });

  test.each([
    ["with no result to show", broken, "error"],
    ["with a result that the App can show", failed("Sign in."), "warning"],
  ])("an entrypoint that fails %s", async (_, home, severity) => {
    const tools = [app("home", { entrypoints: [{ type: "thread" }] })];
    const report = await checkServer({
      server: serverOf({ tools, results: { home } }),
      hosts: ["chatgpt-ios"],
    });
    expect(report.findings).toMatchObject([{ rule: "entrypoint-arguments", severity }]);
  });

  test.each([
    ["is malformed", { result: { tools: [{ name: "a" }] } }],
    ["never ends", { result: { tools: [], nextCursor: "again" } }],
    ["fails", { error: { code: -32603, message: "No." } }],
  ])("a tool list that %s, merged across all hosts", async (_, answer) => {
    const report = await checkServer({ server: legacyOnly({ "tools/list": () => answer }) });
    const errors = report.findings.filter(({ severity }) => severity === "error");
    expect(errors).toMatchObject([{ subject: "tools/list", hosts: report.hosts }]);
  });

  test.each([null, 7, "text", [null], { entrypoints: [null, 7, {}] }, { resourceUri: {}, visibility: 1 }])(
    "%j in place of metadata",
    async (junk) => {
      const _meta = { ui: junk, "openai/ui": junk, "openai/extensions": junk };
      const server = serverOf({
        tools: [tool("__proto__", { _meta }), app("a")],
        items: { "ui://a": { _meta } },
        capabilities: { extensions: { "openai/settings": { junk }, "openai/mentions": { junk } } },
      });
      expect(rulesOf(await checkServer({ server }), "error")).toContain("valid-payload");
    },
  );
});

describe("protocol eras", () => {
  test("a legacy server may use `experimental`", async () => {
    const capabilities = { tools: {}, experimental: settingsCapability };
    const server = legacyOnly({
      initialize: () => ({
        result: { protocolVersion: "2025-06-18", capabilities, serverInfo: { name: "old", version: "1" } },
      }),
      "tools/list": () => ({ result: { tools: [tool("read", { outputSchema }), tool("update")] } }),
      "tools/call": () => ({ result: structured(settings) }),
    });
    const report = await checkServer({ server, hosts: ["chatgpt-web"] });
    expect([report.findings, report.server.protocolVersions, report.called]).toEqual([
      [],
      ["2025-06-18"],
      ["read"],
    ]);
  });

  test("a server that refuses the legacy era fails only on the hosts that have no other", async () => {
    const { url } = await listen(toNodeHandler(createMcpHandler(garden, { legacy: "reject" })));
    const report = await checkServer({ server: { url } });
    expect(report.server.protocolVersions).toEqual(["2026-07-28"]);
    expect(report.findings.filter(({ severity }) => severity === "error")).toMatchObject([
      { rule: "legacy-protocol", hosts: report.hosts.slice(5) },
    ]);
    expect(rulesOf(await checkServer({ server: { url }, hosts: ["openwork-chat"] }))).toEqual([
      "legacy-protocol",
    ]);
  });

  test("a capability that only the legacy era has is noticed", async () => {
    const server = serverOf({
      capabilities: (era) => (era === "legacy" ? { extensions: settingsCapability } : {}),
    });
    const { findings } = await checkServer({ server, hosts: ["chatgpt-web"] });
    expect(findings).toMatchObject([
      { rule: "capability-in-both-eras", message: expect.stringContaining("absent") },
    ]);
  });
});

test("a host has no cell for an App that the server didn't offer it", async () => {
  const listedFor = (name) => (name.startsWith("ChatGPT") ? [app("a")] : []);
  let client;
  const server = legacyOnly({
    initialize: ({ clientInfo }) => {
      client = clientInfo.name;
      return {
        result: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: clientInfo },
      };
    },
    "tools/list": () => ({ result: { tools: listedFor(client) } }),
  });
  const { grid } = await checkServer({ server, hosts: ["openwork-chat", "chatgpt-web"] });
  expect(Object.keys(grid[0].cells)).toEqual(["chatgpt-web"]);
});

test("a server that drags on is given up on", async () => {
  const tools = Array.from({ length: 999 }, (_, index) => tool(`tool${index}`));
  const slowly = async () => {
    await new Promise((resolve) => setTimeout(resolve, 10));
    return tools;
  };
  const checking = checkServer({ server: serverOf({ tools: slowly, pageSize: 1 }), timeout: 50 });
  await expect(checking).rejects.toMatchObject({ code: "timeout" });
});

test.each([
  { hosts: [] },
  { hosts: ["chatgpt"] },
  { uses: ["toString"] },
  { call: { a: 1 } },
  { timeout: -1 },
  { pluginRoot: "." },
])("%j is refused", async (options) => {
  await expect(checkServer({ server: garden, ...options })).rejects.toMatchObject({
    code: "invalid-options",
  });
});
