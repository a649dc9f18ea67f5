import { appToolMeta, FileInputSchema, slots, uiContents } from "@extgen/sdk/openai";
import { readSlot, withSlot } from "@extgen/sdk/runtime";
import { extendServer } from "@extgen/sdk/server";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { json, serverWith, thrownBy, valueOf } from "./support/connect.js";

const info = { name: "old", version: "1.0.0" };
const uri = "ui://garden/sheet";

async function oldClientOf(server) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client(info);
  await Promise.all([server.connect(far), client.connect(near)]);
  onTestFinished(() => client.close());
  return client;
}

test("the builders, validators and slots serve a server of SDK 1", async () => {
  const entrypoints = [{ type: "file", extensions: [".csv"] }];
  const server = new McpServer(info, {
    capabilities: withSlot(slots.mentionsCapability, {}, { searchTool: "find" }),
  });
  server.registerResource("sheet", uri, {}, () => ({
    contents: [uiContents({ uri, html: "<p>", displayModes: {} })],
  }));
  const config = {
    inputSchema: { file: z.looseObject({}) },
    _meta: appToolMeta({ resourceUri: uri, entrypoints }),
  };
  server.registerTool("sheet", config, (args, extra) =>
    json([FileInputSchema.parse(args).file.name, readSlot(slots.openedFile, extra)]),
  );

  const client = await oldClientOf(server);
  expect(readSlot(slots.mentionsCapability, client.getServerCapabilities())).toEqual({ searchTool: "find" });
  expect((await client.listTools()).tools[0]._meta).toEqual({
    ui: { resourceUri: uri },
    "openai/ui": { entrypoints },
  });
  expect((await client.readResource({ uri })).contents[0]._meta).toEqual({ "openai/ui": {} });
  const file = { name: "a.csv", resourceUri: "host://1" };
  const result = await client.callTool({
    name: "sheet",
    arguments: { file },
    _meta: { "openai/resource": { path: "/a.csv" } },
  });
  expect(valueOf(result)).toEqual(["a.csv", { path: "/a.csv" }]);
});

test("a builder refuses what breaks the spec", () => {
  expect(thrownBy(() => appToolMeta({ entrypoints: [{ type: "global" }] })).rule).toBe(
    "entrypoint-needs-app",
  );
});

test("a client of SDK 1 accepts the schemas of the settings tools", async () => {
  const fields = { on: { type: "boolean", title: "On", default: true } };
  const client = await oldClientOf(
    serverWith((ext) => ext.registerSettings({ fields, store: { load() {}, save() {} } }))(),
  );
  await client.listTools();
  expect((await client.callTool({ name: "settings_read" })).structuredContent.values).toEqual({ on: true });
});

test("extendServer tells a server of SDK 1 what to use instead", () => {
  expect(() => extendServer(new McpServer(info))).toThrow("With SDK 1");
});

test("the opened file is refused to a handler of SDK 1 over HTTP", () => {
  const extra = {
    signal: AbortSignal.abort(),
    sendRequest() {},
    _meta: { "openai/resource": { path: "/a" } },
  };
  expect(readSlot(slots.openedFile, extra)).toEqual({ path: "/a" });
  expect(() => readSlot(slots.openedFile, { ...extra, requestInfo: { headers: {} } })).toThrow("over HTTP");
});
