import { createOpenaiStub, openaiClientCapabilities } from "@extgen/host";
import { InMemoryTransport } from "@modelcontextprotocol/client";
import { McpServer } from "@modelcontextprotocol/server";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { wireCopy } from "@extgen/sdk/internal";
import { anything, failure, newApp } from "./support/harness.js";

async function connect(options, search = () => ({ items: [] })) {
  const stub = createOpenaiStub(options);
  onTestFinished(() => stub.close());
  const capabilities = { extensions: { "openai/mentions": { searchTool: "find" } } };
  const mcp = new McpServer({ name: "s", version: "1" }, { capabilities });
  mcp.registerTool("find", { inputSchema: z.object({ query: z.string() }) }, (args) => ({
    content: [],
    structuredContent: search(args),
  }));
  const [hostEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  await mcp.connect(serverEnd);
  await stub.connectServer(hostEnd);
  const app = newApp();
  await app.connect(stub.transport);
  return { stub, app, server: mcp.server };
}

test("a tool role is called by the name in the server's capability, and its result is checked", async () => {
  const search = ({ query }) => {
    if (query === "boom") throw new Error("index is down");
    return { items: query ? [{ type: "resource_link", uri: "x://1", name: query }] : 5 };
  };
  const { stub } = await connect({}, search);
  expect((await stub.send.searchMentions({ query: "a" })).items).toMatchObject([{ name: "a" }]);
  expect((await failure(stub.send.searchMentions({ query: "" }))).code).toBe("invalid-result");
  expect((await failure(stub.send.searchMentions({ query: "boom" }))).message).toContain("index is down");
  expect((await failure(stub.send.readSettings({}))).code).toBe("unsupported");
});

test("a server's form reaches the handler whole, where the platform has forms", async () => {
  const field = { type: "string", pattern: "^a", "x-openai-suggestions": [{ const: "ab", title: "AB" }] };
  const params = { message: "Pick", requestedSchema: { type: "object", properties: { field } } };
  const seen = [];
  const handlers = { createElicitation: (form) => seen.push(form) && { action: "cancel", content: null } };
  const ask = async (platform) =>
    (await connect({ platform, handlers })).server.request(
      { method: "openai/elicitation/create", params },
      anything,
    );
  expect(await ask("web")).toEqual({ action: "cancel", content: null });
  expect((await failure(ask("ios"))).code).toBe(-32601);
  expect(seen).toEqual([params]);
  expect(openaiClientCapabilities("web")).toEqual({ extensions: { "openai/elicitation": { form: {} } } });
});

const text = { type: "text", text: "hi" };
const message = (more) => ({ role: "user", content: [text], ...more });

test("a bad slot on a block is left out, and a bad one on the message refuses it", async () => {
  const [seen, skipped] = [[], []];
  const handlers = { sendMessage: (params) => void seen.push(params) };
  const { app } = await connect({ handlers, onSkipped: (issue) => skipped.push(issue.path) });
  const _meta = { "openai/message": { target: "new" } };
  await app.sendMessage(message({ content: [{ ...text, _meta: { "openai/title": 5, mine: 1 } }], _meta }));
  expect(seen).toEqual([message({ content: [{ ...text, _meta: { mine: 1 } }], _meta })]);
  expect(skipped).toEqual([["content", 0, "_meta", "openai/title"]]);
  expect(
    (await failure(app.sendMessage(message({ _meta: { "openai/message": { target: "old" } } })))).code,
  ).toBe(-32602);
});

test("with its capability off, a core method still works but its extension doesn't", async () => {
  const { app } = await connect({ handlers: { sendMessage: () => ({}) }, disable: ["openai/message"] });
  expect(app.getHostCapabilities().message).toEqual({});
  expect(await app.sendMessage(message())).toEqual({});
  expect((await failure(app.sendMessage(message({ _meta: { "openai/message": {} } })))).code).toBe(-32601);
});

test("an App's tool calls go on to the server only if the stub advertises that", async () => {
  const call = async (options) =>
    (await connect(options)).app.callServerTool({ name: "find", arguments: { query: "" } });
  expect((await call({ hostCapabilities: { serverTools: {} } })).structuredContent).toEqual({ items: [] });
  expect((await failure(call({}))).code).toBe(-32601);
});

test("the in-memory wire carries just what JSON would", () => {
  const key = fc.constantFrom("a", "b", "__proto__", "toJSON", "constructor");
  const values = fc.anything({
    key,
    withDate: true,
    withMap: true,
    withSparseArray: true,
    withNullPrototype: true,
  });
  const sameAsJson = (value) => JSON.stringify(wireCopy([value])) === JSON.stringify([value]);
  fc.assert(fc.property(values, sameAsJson), { seed: 1, numRuns: 500 });
  expect(wireCopy({ a: undefined, b: [Number.NaN, () => {}], c: new Date(0) })).toStrictEqual({
    b: [null, null],
    c: "1970-01-01T00:00:00.000Z",
  });
});
