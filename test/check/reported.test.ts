import { checkServer } from "@extgen/host/check";
import { extendServer } from "@extgen/sdk/server";
import { McpServer } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { app, cellsOf, failed, rulesOf, serverOf, tool } from "./support/servers.js";

const hosts = ["standard", "chatgpt-web"];
const taking = (value) => tool("a", { inputSchema: { type: "object", properties: { value } } });
const rooted = (more) => tool("a", { inputSchema: { type: "object", ...more } });
const strings = { type: "array", items: { type: "string" } };

test.each([
  ["array-needs-items", "chatgpt-web", taking({ type: "array" }), taking(strings)],
  [
    "array-needs-items",
    "chatgpt-web",
    rooted({ $defs: { list: { anyOf: [{ type: "array", items: { type: ["array", "null"] } }] } } }),
    taking({ type: "object", default: { type: "array" } }),
  ],
  ["input-schema-valid", "chatgpt-web", taking({ type: "text" }), taking({ type: "string", "x-own": 1 })],
  [
    "input-schema-valid",
    "chatgpt-web",
    taking({ type: "array", items: [{ type: "string" }] }),
    rooted({ $schema: "http://json-schema.org/draft-07/schema#", properties: { value: strings } }),
  ],
  ["portable-tool-name", "standard", tool("notes.add"), tool("notes_add-2")],
  ["portable-tool-name", "standard", tool("a".repeat(65)), tool("a".repeat(64))],
  ["input-schema-root", "standard", rooted({ oneOf: [{}] }), taking({ oneOf: [{}] })],
  ["directory-hints", "chatgpt-web", tool("a", { annotations: { readOnlyHint: true } }), tool("a")],
])("%s on %s rests on reports, and spares a near miss (%#)", async (rule, host, tripping, nearMiss) => {
  const findingsOf = async (listed) =>
    (await checkServer({ server: serverOf({ tools: [listed] }), hosts })).findings;
  expect(await findingsOf(tripping)).toMatchObject([
    {
      rule,
      severity: rule === "directory-hints" ? "note" : "warning",
      hosts: [host],
      message: expect.stringContaining("rests on reports"),
    },
  ]);
  expect(await findingsOf(nearMiss)).toEqual([]);
});

describe("OpenAI's older Apps SDK", () => {
  const template = { "openai/outputTemplate": "ui://a" };
  const running = (code) =>
    checkServer({
      server: serverOf({ tools: [app("a")], items: { "ui://a": { text: `<script>${code}</script>` } } }),
    });
  const lacking = (report) => report.hosts.filter((host) => !host.startsWith("chatgpt"));

  test("a tool with only its key is a warning, which names the hosts that lack it", async () => {
    const report = await checkServer({ server: serverOf({ tools: [tool("a", { _meta: template })] }) });
    expect(cellsOf(report, "a")).toBe(Array(10).fill("warning").join(" "));
    expect(report.findings.filter(({ rule }) => rule === "apps-sdk")).toMatchObject([
      { message: expect.stringMatching(/outputTemplate.*not examined/) },
      { message: expect.stringMatching(/outputTemplate.*lacks/), hosts: lacking(report) },
    ]);
  });

  test("a tool with both keys is fine", async () => {
    const tools = [tool("a", { _meta: { ...template, ui: { resourceUri: "ui://a" } } })];
    expect(rulesOf(await checkServer({ server: serverOf({ tools }) }), "warning")).toEqual([]);
  });

  test.each(["window.openai.toolOutput", "globalThis?.\n openai", 'window["openai"]'])(
    "%s is a warning",
    async (code) => {
      const report = await running(code);
      expect(report.findings.filter(({ severity }) => severity === "warning")).toMatchObject([
        { message: expect.stringContaining("window.openai"), hosts: lacking(report) },
      ]);
    },
  );

  test.each(["ext.openai.file", "// window.openai", 'say("window.openai")'])("%s is none", async (code) => {
    expect(rulesOf(await running(code), "warning")).toEqual([]);
  });
});

describe("a named tool that needs a form", () => {
  const asking = () => {
    const server = new McpServer({ name: "a", version: "1" });
    const ext = extendServer(server);
    server.registerTool("order", {}, async (ctx) => {
      await ext.askForm(ctx, { message: "Which?", fields: { seed: { type: "string" } } });
      return { content: [] };
    });
    return server;
  };
  const warningsOf = async (server, hosts) =>
    (await checkServer({ server, hosts, call: { order: {} } })).findings.filter(
      ({ severity }) => severity === "warning",
    );

  test.each([
    [["openwork-chat"], /^It needs a form, and OpenWork shows no forms/],
    [["standard", "openwork-chat"], /OpenWork shows no forms. It was not run again/],
  ])("is a warning for OpenWork alone, among %j", async (hosts, message) => {
    expect(await warningsOf(asking, hosts)).toMatchObject([
      { hosts: ["openwork-chat"], message: expect.stringMatching(message) },
    ]);
  });

  test("is not blamed for another failure", async () => {
    const server = serverOf({ tools: [tool("order")], results: { order: failed("Bad format.") } });
    expect(await warningsOf(server, ["openwork-chat"])).toEqual([]);
  });
});
