import * as openai from "@extgen/sdk/openai";
import { Client } from "@modelcontextprotocol/client";
import { App } from "@modelcontextprotocol/ext-apps";
import { InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import { Ajv } from "ajv";
import { App as OldApp } from "ext-apps-v1";
import { expect, test } from "vitest";
import { refTo } from "../../generator/schema/schema.js";
import { issueAt } from "../../templates/sdk/runtime/issue.js";
import { standardSchema } from "../../templates/sdk/runtime/standard-schema.js";
import { newAjv } from "./support/agreement.js";
import { build, modelOf, object, string } from "./support/build.js";

const { ResourceWriteParamsSchema: params, ResourceWriteResultSchema: result } = openai;
const saved = { outcome: "saved", etag: "2", extra: true };

test("a valid value comes back itself, and an invalid one gives its issues", () => {
  expect(result.parse(saved)).toBe(saved);
  expect(result.safeParse(saved).data).toBe(saved);
  expect(result["~standard"].validate(saved).value).toBe(saved);
  const issues = [{ path: ["etag"] }];
  expect(result["~standard"].validate({ outcome: "saved" })).toMatchObject({ issues });
  expect(result.safeParse({ outcome: "saved" })).toMatchObject({ success: false, error: { issues } });
  expect(() => result.parse({ outcome: "saved" })).toThrow(
    "Invalid ResourceWriteResult: etag: expected a string",
  );
});

test("Standard Schema messages leave out the path, which callers put in front", () => {
  const { issues } = openai.SettingsCapabilitySchema["~standard"].validate({});
  expect(issues).toMatchObject([
    { path: ["readTool"], message: "expected a non-blank string" },
    { path: ["updateTool"], message: "expected a non-blank string" },
  ]);
  const custom = standardSchema("Custom", () => [issueAt(["a", 0], "a string"), issueAt([], "a key")]);
  expect(custom["~standard"].validate({}).issues).toMatchObject([
    { path: ["a", 0], message: "expected a string" },
    { path: [], message: "expected a key" },
  ]);
});

test("the JSON Schema of a type stands alone, in either draft", () => {
  const pair = { type: "array", prefixItems: [string], minItems: 1, items: refTo("Node") };
  const { exports } = build(
    modelOf({ Node: object({ pair: refTo("Pair") }), Pair: pair, Alias: refTo("Node"), Other: string }),
  );
  const { input } = exports.AliasSchema["~standard"].jsonSchema;
  for (const [target, ajv] of [
    ["draft-2020-12", newAjv()],
    ["draft-07", new Ajv({ strictTuples: false })],
  ]) {
    const schema = input({ target });
    expect(schema.type).toBe("object");
    expect(Object.keys(schema.$defs)).toEqual(["Node", "Pair"]);
    const validate = ajv.compile(schema);
    expect([["a", { pair: ["b"] }], ["a", "b"], [1]].map((value) => validate({ pair: value }))).toEqual([
      true,
      false,
      false,
    ]);
  }
  expect(() => input({ target: "openapi-3.0" })).toThrow("draft-2020-12");
});

test("it serves as the input and output schema of an official server's tool", async () => {
  const server = new McpServer({ name: "files", version: "1" });
  server.registerTool("write", { inputSchema: params, outputSchema: result }, () => ({
    content: [],
    structuredContent: saved,
  }));
  const client = new Client({ name: "test", version: "1" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  const { tools } = await client.listTools();
  expect(tools).toMatchObject([{ inputSchema: { type: "object" }, outputSchema: { type: "object" } }]);
  const write = (args) => client.callTool({ name: "write", arguments: args });
  expect((await write({ uri: "a", text: "b" })).structuredContent).toEqual(saved);
  expect(await write({ uri: " ", text: "b" })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringMatching(/write: uri: expected a non-blank string$/) }],
  });
  await client.close();
});

test.each([
  ["2", App],
  ["1.7", OldApp],
])("it serves as the result schema of a request on ext-apps %s", async (_version, AppClass) => {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const hello = { hostInfo: { name: "host", version: "1" }, hostCapabilities: {}, hostContext: {} };
  far.onmessage = ({ id, method, params: sent }) => {
    const answer = method === "ui/initialize" ? { ...hello, protocolVersion: sent.protocolVersion } : sent;
    if (id !== undefined) void far.send({ jsonrpc: "2.0", id, result: answer });
  };
  const app = new AppClass({ name: "app", version: "1" }, {}, { autoResize: false });
  await app.connect(near);
  const echo = (sent) => app.request({ method: "test/echo", params: sent }, result);
  expect(await echo(saved)).toEqual(saved);
  await expect(echo({ outcome: "saved" })).rejects.toThrow("expected a string");
  await app.close();
});
