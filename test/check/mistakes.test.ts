import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkServer, formatReport } from "@extgen/host/check";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { listen } from "../support/listen.js";
import { scratch } from "../support/scratch.js";
import {
  app,
  askingFor,
  cellsOf,
  legacyOnly,
  outputSchema,
  serverOf,
  settings,
  settingsCapability,
  structured,
  tool,
} from "./support/servers.js";

const check = (given, options = {}) =>
  checkServer({ server: serverOf(given), hosts: ["chatgpt-desktop"], ...options });
const faultsOf = ({ findings }) =>
  findings
    .filter(({ severity }) => severity !== "note")
    .map(({ severity, subject, message, fix }) => `${severity} ${subject}: ${message} ${fix}`);
const only = (pattern) => [expect.stringMatching(pattern)];
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const global = [{ type: "global" }];

describe("a key that no host reads", () => {
  const onTool = (meta) => ({ tools: [tool("a", { _meta: { ui: { resourceUri: "ui://a" }, ...meta } })] });
  const onItem = (_meta) => ({ tools: [app("a")], items: { "ui://a": { _meta } } });
  const modes = { "openai/ui": { preferredDisplayMode: "fullscreen" } };

  test.each([
    [{ capabilities: { extensions: { "openai/setting": {} } } }, /"openai\/settings"/],
    [{ capabilities: { experimental: { "OpenAI.mentions": {} } } }, /"openai\/mentions"/],
    [onTool({ ui: { resource_uri: "ui://a" } }), /"resourceUri"/],
    [onTool({ "openai/ui": { entryPoints: global } }), /"entrypoints"/],
    [onTool(modes), /preferredDisplayMode.*resources\/read/],
    [{ tools: [app("a", { ui: { csp: {} } })] }, /csp.*resources\/read/],
    [onItem({ "openai/ui": { entrypoints: global } }), /entrypoints.*tools\/list/],
    [onItem({ ui: { csp: { connect_domains: [] } } }), /"connectDomains"/],
    [onItem({ csp: {} }), /_meta\.ui\.csp/],
    [{ tools: [app("a")], listed: [{ uri: "ui://a", name: "a", _meta: modes }] }, /resources\/list/],
  ])("is a warning: %j", async (given, pattern) => {
    expect(faultsOf(await check(given))).toEqual(only(new RegExp(`^warning .*${pattern.source}`)));
  });

  test("is left alone when it is the server's own, or the right one is there too", async () => {
    const given = {
      ...onTool({ ui: { resourceUri: "ui://a", resource_uri: "ui://a", csp: {}, mine: 1 }, ...modes }),
      items: { "ui://a": { _meta: { ui: { csp: {} }, ...modes } } },
    };
    expect(faultsOf(await check(given))).toEqual([]);
  });

  test.each([
    [{ "com.openai": { onboarding_skill: "./a.md" } }, /"onboardingSkill"/],
    [{ "com-openai": { onboardingSkill: "./a.md" } }, /"com.openai"/],
  ])("is found in a manifest: %j", async (extensions, pattern) => {
    const manifest = join(scratch(), "plugin.json");
    writeFileSync(manifest, JSON.stringify({ extensions }));
    expect(faultsOf(await check({}, { manifest }))).toEqual(only(pattern));
  });
});

describe("an input schema is held against what the host sends", () => {
  const opener = (file) => ({
    tools: [app("a", { entrypoints: [{ type: "file", extensions: [".a"] }], inputSchema: object({ file }) })],
  });
  const searcher = (query) => ({
    capabilities: { extensions: { "openai/mentions": { searchTool: "a" } } },
    tools: [tool("a", { inputSchema: object({ query }), _meta: { ui: { visibility: ["app"] } } })],
    results: { a: structured({ items: [] }) },
  });
  const two = { dark: { type: "boolean", title: "Dark" }, size: { type: "integer", title: "Size" } };
  const updater = (set, more?) => ({
    capabilities: { extensions: settingsCapability },
    tools: [tool("read", { outputSchema }), tool("update", { inputSchema: object({ set }, more) })],
    results: { read: structured({ schema: object(two), values: { dark: true, size: 1 } }) },
  });
  const reference = { $ref: "#/$defs/Set" };

  test.each([
    [opener({ type: "string" }), /file has the type "string"/],
    [opener(object({}, { required: ["path"] })), /requires "path"/],
    [opener(object({ name: { type: "integer" } })), /file\.name has the type/],
    [searcher({ type: "string", minLength: 1 }), /minLength/],
    [updater(object(two, { required: ["dark", "size"] })), /requires "size"/],
    [updater(reference, { $defs: { Set: object(two, { required: ["dark"] }) } }), /requires "dark"/],
    [updater(object({ dark: {} }, { additionalProperties: false })), /forbids "size"/],
    [updater(object({ size: { type: "string" } })), /set\.size has the type "string"/],
  ])("and refuses it (%#)", async (given, pattern) => {
    expect(faultsOf(await check(given))).toEqual(only(new RegExp(`^error .*${pattern.source}`)));
  });

  test.each([
    opener(object({ name: { type: "string" }, resourceUri: true }, { required: ["name", "resourceUri"] })),
    searcher({ type: ["string", "null"] }),
    updater(object({ dark: {}, size: { type: "number" } }, { minProperties: 1 })),
    updater(reference, { $defs: { Set: reference } }),
    updater({ type: "object", additionalProperties: false, patternProperties: { ".": {} } }),
  ])("and accepts it (%#)", async (given) => {
    expect(faultsOf(await check(given))).toEqual([]);
  });
});

describe("one fault is one finding, at its place", () => {
  test("a tool list that fails doesn't make the settings tools missing", async () => {
    const tools = () => Promise.reject(new Error("Down."));
    const report = await check({ capabilities: { extensions: settingsCapability }, tools });
    expect(faultsOf(report)).toEqual(only(/^error tools\/list.*Down/));
  });

  test("a malformed result names its tool", async () => {
    const server = legacyOnly({
      "tools/list": () => ({ result: { tools: [tool("a")] } }),
      "tools/call": () => ({ result: { content: "text" } }),
    });
    const report = await checkServer({ server, call: { a: {} } });
    expect(faultsOf(report)).toEqual(only(/^error tool "a"/));
  });

  test("so does a call that hangs", async () => {
    const given = { tools: [app("a", { entrypoints: global })], results: { a: () => new Promise(() => {}) } };
    await expect(check(given, { timeout: 500 })).rejects.toThrow(/hangs[^]*tool "a"/);
  });

  test("settings that come as text", async () => {
    const report = await check({
      capabilities: { extensions: settingsCapability },
      tools: [tool("read", { outputSchema }), tool("update")],
      results: { read: { content: [{ type: "text", text: JSON.stringify(settings) }] } },
    });
    expect(faultsOf(report)).toEqual(only(/^error tool "read".*no structuredContent/));
  });

  test("a name that is listed twice", async () => {
    expect(faultsOf(await check({ tools: [app("a"), app("a")] }))).toEqual(only(/"a".*2 times/));
  });

  test("a document that is no MCP App, in ChatGPT", async () => {
    const report = await check({ tools: [app("a")], items: { "ui://a": { mimeType: "text/plain" } } });
    expect(faultsOf(report)).toEqual(only(/^warning .*text\/plain/));
  });
});

test("an App that only a file can open is not supported where files aren't", async () => {
  const entrypoints = [{ type: "file", extensions: [".a"] }];
  const tools = [app("a", { entrypoints, ui: { visibility: ["app"] } }), app("b", { entrypoints })];
  const report = await check({ tools }, { hosts: ["chatgpt-desktop", "chatgpt-ios", "openwork-chat"] });
  expect([cellsOf(report, "a"), cellsOf(report, "b")]).toEqual(["ok unsupported unsupported", "ok ok ok"]);
});

test("a pass with no App says so", async () => {
  expect(formatReport(await check({ tools: [tool("a")] }))).toContain("No App was checked");
  expect(formatReport(await check({ tools: [app("a")] }))).not.toContain("No App");
});

test("a server without the tools capability is told why it has no tools", async () => {
  const serverInfo = { name: "a", version: "1" };
  const server = legacyOnly({
    initialize: () => ({ result: { protocolVersion: "2025-11-25", capabilities: {}, serverInfo } }),
  });
  expect(faultsOf(await checkServer({ server }))).toEqual(only(/^warning .*capabilities\.tools/));
});

test("a legacy server that chokes on server/discover is still checked", async () => {
  const handle = toNodeHandler(createMcpHandler(serverOf({ tools: [app("a")] })));
  const { url } = await listen((request, response) =>
    request.headers["mcp-method"] === "server/discover" ? response.destroy() : handle(request, response),
  );
  const report = await checkServer({ server: { url } });
  expect(report.server.protocolVersions).toEqual(["2025-11-25"]);
  expect(faultsOf(report)).toEqual(only(/^warning server\/discover/));
});

test("a form gets the verdict of each platform, whichever others are checked", async () => {
  const picker = { type: "resource", options: [], userOptions: { kind: "directory" } };
  const given = askingFor({ type: "string", format: "uri", "x-openai-input": picker });
  const hosts = ["chatgpt-desktop", "chatgpt-web", "chatgpt-ios"];
  const together = await check(given, { hosts });
  const alone = await Promise.all(hosts.map((host) => check(given, { hosts: [host] })));
  const on = (host) => faultsOf({ findings: together.findings.filter(({ hosts }) => hosts.includes(host)) });
  expect(hosts.map(on)).toEqual(alone.map(faultsOf));
  expect(alone.map((report) => faultsOf(report).length > 0)).toEqual([false, true, true]);
  expect(cellsOf(together, "Extended forms")).toBe("ok error unsupported");
});
