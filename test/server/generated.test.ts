import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { emitOutput } from "../../generator/output/emit-output.js";
import { writeOutput } from "../../generator/output/write.js";
import { loadOwnSpec } from "../../generator/spec/load.js";
import { connect, eras, json, newServer, textOf, thrownBy, valueOf } from "./support/connect.js";

let folder, pantry;

// Inside the project, where the output finds the official packages.
beforeAll(async () => {
  mkdirSync(".cache", { recursive: true });
  folder = resolve(mkdtempSync(".cache/server-test-"));
  const bare = join(folder, "bare.md");
  writeFileSync(bare, "# Bare\n\n```ts\ninterface Promise { slots: string }\n```\n");
  const reporter = new Reporter();
  const specs = [
    loadOwnSpec("test/server/support/pantry.md", reporter),
    loadOwnSpec(bare, reporter, { name: "class" }),
  ];
  await writeOutput(join(folder, "out"), await emitOutput(specs), reporter);
  ({ pantry } = await import(join(folder, "out/sdk/src/server/index.ts")));
});
afterAll(() => rmSync(folder, { recursive: true }));

const anything = z.looseObject({});
const tasting = { extensions: { "pantry/tasting": {} } };
const serving = (register) => () => {
  const server = newServer();
  register(server);
  return server;
};
const sending = (send) =>
  serving((server) =>
    server.registerTool("t", {}, async (ctx) => json(await send(server, ctx).catch(({ code }) => code))),
  );

test("the helpers of a made-up spec compile, with its types", () => {
  const use = `import type { McpServer } from "@modelcontextprotocol/server";
    import { pantry } from "./out/sdk/src/server/index.js";
    declare const server: McpServer;
    pantry.handle.restock(server, ({ jars }) => ({ total: jars + 1 }));
    export const good: Promise<{ good: boolean }> = pantry.send.taste(server, undefined, { food: "jam" });
    // @ts-expect-error
    pantry.register.lookupSearch(server, ({ food }) => ({ shelves: [food] }));`;
  writeFileSync(join(folder, "use.mts"), use);
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    skipLibCheck: true,
    declaration: true,
    noEmit: true,
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["use.mts"] }));
  expect(spawnSync("node_modules/.bin/tsc", ["-p", folder], { encoding: "utf8" })).toMatchObject({
    stdout: "",
    status: 0,
  });
});

test("a tool role needs its capability first", () => {
  expect(thrownBy(() => pantry.register.lookupSearch(newServer(), vi.fn()))).toMatchObject({
    code: "invalid-declaration",
    rule: "capability-required",
  });
  expect(thrownBy(() => pantry.advertise.searchCapability(newServer(), { lookupTool: 1 })).code).toBe(
    "invalid-value",
  );
});

describe.each(eras)("%s", (era) => {
  test("a tool role is listed with its schemas, and called", async () => {
    const server = serving((mcp) => {
      pantry.advertise.searchCapability(mcp, { lookupTool: "where" });
      pantry.register.lookupSearch(mcp, ({ food }) => ({ shelves: [food.length] }), { title: "Where" });
    });
    const { client, call } = await connect(server, { era });
    expect(client.getServerCapabilities().extensions).toEqual({ "pantry/search": { lookupTool: "where" } });
    expect((await client.listTools()).tools).toMatchObject([
      {
        name: "where",
        title: "Where",
        inputSchema: { required: ["food"] },
        outputSchema: { required: ["shelves"] },
      },
    ]);
    expect((await call("where", { food: "rice" })).structuredContent).toEqual({ shelves: [4] });
    expect(textOf(await call("where", { food: " " }))).toContain("non-blank");
  });

  test("a handled request is advertised, and validated both ways", async () => {
    const server = serving((mcp) => {
      pantry.handle.restock(mcp, ({ jars }) => ({ total: jars - 1 }));
      pantry.handle.echo(mcp, (params) => params);
    });
    const { client } = await connect(server, { era });
    const restock = (jars) => client.request({ method: "pantry/restock", params: { jars } }, anything);
    expect(client.getServerCapabilities().extensions).toEqual({ "pantry/stock": {} });
    expect(await restock(3)).toMatchObject({ total: 2 });
    await expect(restock(-1)).rejects.toMatchObject({ code: -32602 });
    await expect(restock(-1)).rejects.toThrow(/restock: jars: expected/);
    await expect(restock(0)).rejects.toMatchObject({
      code: -32603,
      message: expect.stringContaining("total"),
    });
    expect(await client.request({ method: "pantry/echo", params: { word: "jam" } }, anything)).toMatchObject({
      word: "jam",
    });
  });

  test("keys are attached and read", async () => {
    const server = serving((mcp) =>
      mcp.registerTool("t", pantry.attach.label({}, { colour: "red" }), (ctx) =>
        json([pantry.read.shelf(ctx.mcpReq), pantry.clientCapability.tastingCapability(mcp, ctx)]),
      ),
    );
    const { client, call } = await connect(server, { era, capabilities: tasting });
    expect((await client.listTools()).tools[0]._meta).toEqual({ "pantry/label": { colour: "red" } });
    expect(valueOf(await call("t", {}, { _meta: { "pantry/shelf": { row: 1 } } }))).toEqual([{ row: 1 }, {}]);
    expect(valueOf(await call("t", {}, { _meta: { "pantry/shelf": { row: "1" } } }))).toEqual([null, {}]);
  });

  test("a notification goes only to a client with its capability", async () => {
    const server = sending((mcp, ctx) => pantry.send.spoiled(mcp, ctx, { food: "milk" }).then(() => "sent"));
    const [able, unable] = await Promise.all(
      [tasting, {}].map((capabilities) => connect(server, { era, capabilities })),
    );
    expect([valueOf(await able.call("t")), valueOf(await unable.call("t"))]).toEqual(["sent", "unsupported"]);
    expect(able.wire[0]).toMatchObject({ method: "notifications/pantry/spoiled", params: { food: "milk" } });
    expect(unable.wire).toHaveLength(1);
  });
});

test.each([
  [{ good: true }, "jam", {}, 1],
  ["invalid-result", "mud", {}, 1],
  ["invalid-params", " ", {}, 0],
  ["unsupported", "jam", { capabilities: {} }, 0],
  ["unsupported", "jam", { era: "modern" }, 0],
  ["stateless-connection", "jam", { via: "http" }, 0],
])("a request to the client gives %j for %j with %j", async (expected, food, options, sent) => {
  const server = sending((mcp, ctx) => pantry.send.taste(mcp, ctx, { food }));
  const { client, call } = await connect(server, { era: "legacy", capabilities: tasting, ...options });
  const taste = vi.fn((params) => (params.food === "jam" ? { good: true } : {}));
  client.setRequestHandler("pantry/taste", { params: anything }, taste);
  expect(valueOf(await call("t"))).toEqual(expected);
  expect(taste).toHaveBeenCalledTimes(sent);
});

test("an operation of unknown direction can be sent too, outside any request", async () => {
  const server = newServer();
  const { client } = await connect(() => server, { era: "legacy" });
  client.setRequestHandler("pantry/echo", { params: anything }, (params) => params);
  expect(await pantry.send.echo(server, undefined, { word: "jam" })).toEqual({ word: "jam" });
});
