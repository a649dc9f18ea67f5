// What a server must do with default settings. Run it with `--expose-gc`.
import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import {
  type ExtendedServer,
  extendServer,
  memorySettingsStore,
  openai,
  type ServerOptions,
} from "@extgen/sdk/server";
import { createMcpHandler, McpServer, type ServerContext } from "@modelcontextprotocol/server";

interface Result {
  inputRequests?: Record<string, unknown>;
  requestState?: string;
  content?: { text: string }[];
  tools?: { name: string }[];
  structuredContent?: { layout?: unknown; values: unknown };
}

const version = "2026-07-28";
const envelope = {
  "io.modelcontextprotocol/protocolVersion": version,
  "io.modelcontextprotocol/clientInfo": { name: "consumer", version: "1.0.0" },
  "io.modelcontextprotocol/clientCapabilities": { elicitation: { form: {} } },
};

/** A stateless HTTP server, and a function that sends it one request. */
function serve(register: (ext: ExtendedServer, server: McpServer) => unknown, options?: ServerOptions) {
  const handler = createMcpHandler(() => {
    const server = new McpServer({ name: "consumer", version: "1.0.0" });
    server.server.onerror = () => {};
    register(extendServer(server, options), server);
    return server;
  });
  return async (name: string | undefined, params: object = {}, meta: object = {}): Promise<Result> => {
    const method = name ? "tools/call" : "tools/list";
    const headers = new Headers({
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": version,
      "mcp-method": method,
    });
    if (name) headers.set("mcp-name", name);
    const message = {
      jsonrpc: "2.0",
      id: 1,
      method,
      params: { name, ...params, _meta: { ...envelope, ...meta } },
    };
    const request = new Request("http://localhost/mcp", {
      method: "POST",
      headers,
      body: JSON.stringify(message),
    });
    const { result, error } = (await (await handler.fetch(request)).json()) as {
      result: Result;
      error?: Error;
    };
    if (error) throw new Error(error.message);
    return result;
  };
}

type Handler = (ext: ExtendedServer, ctx: ServerContext) => unknown;

function tool(handler: Handler, options?: ServerOptions) {
  const send = serve(
    (ext, server) =>
      server.registerTool("t", {}, async (ctx) => ({
        content: [{ type: "text", text: String(await handler(ext, ctx)) }],
      })),
    options,
  );
  /** Starts a call, or answers each form of the round before. */
  return (before?: Result, action = "accept", meta = {}) => {
    const keys = Object.keys(before?.inputRequests ?? {});
    const inputResponses = Object.fromEntries(keys.map((key) => [key, { action, content: {} }]));
    return send("t", before && { requestState: before.requestState, inputResponses }, meta);
  };
}

const textOf = (result: Result) => result.content?.[0]?.text ?? "";
const confirm = async (ext: ExtendedServer, ctx: ServerContext) =>
  (await ext.askForm(ctx, { message: "Sure?", fields: { note: { type: "string" } } })).action === "accept";
const replicas = { forms: { secret: "s".repeat(32) } };
const everyone = { caller: () => "everyone" };

async function pendingFormsDoNoHarm(options: ServerOptions): Promise<void> {
  const late = tool(async (ext, ctx) => {
    const [a, b] = [confirm(ext, ctx), confirm(ext, ctx)];
    await pause(5);
    return [ext.canAskForm(ctx), await a, await b];
  }, options);
  assert.equal(textOf(await late(await late())), "true,true,true");

  let deleted = 0;
  const catching = tool(
    async (ext, ctx) => (await confirm(ext, ctx).catch(() => true)) && ++deleted,
    options,
  );
  await catching(await catching(), "decline");
  assert.equal(deleted, 0);
}

async function effectsHappenOnce(): Promise<void> {
  const effects: string[] = [];
  const round = tool(async (ext, ctx) => {
    while (await confirm(ext, ctx)) effects.push("charge");
    return effects.push("order");
  });
  const second = await round(await round());
  const lasts = await Promise.all([1, 2, 3].map(() => round(second, "decline")));
  assert.deepEqual(
    [effects, lasts.map(textOf)],
    [
      ["charge", "order"],
      ["2", "2", "2"],
    ],
  );
}

async function stepsRunOnceOnReplicas(): Promise<void> {
  let charges = 0;
  const handler: Handler = async (ext, ctx) => {
    await confirm(ext, ctx);
    await ext.once(ctx, "charge", () => ++charges);
    await confirm(ext, ctx);
    return ext.callId(ctx);
  };
  const [left, right] = [tool(handler, replicas), tool(handler, replicas)];
  const second = await right(await left());
  assert.match(textOf(await left(second)), /^[\da-f-]{36}$/);
  assert.equal(textOf(await left(second)), textOf(await right(second)));
  assert.equal(charges, 1);
}

async function settingsAreKeptOrRefused(): Promise<void> {
  const fields = {
    pin: { type: "string", title: "PIN", pattern: "^(?=.*\\d)\\w+$", default: "a1" },
  } as const;
  const set = (pin: string) => ({ arguments: { set: { pin } } });
  const store = memorySettingsStore();
  const send = serve((ext, server) => {
    ext.registerSettings({ fields, store, layout: [{ title: "All", items: ["pin", { tool: "off" }] }] });
    ext.registerMentions({ search: () => [] });
    server.registerTool("off", {}, () => ({ content: [] })).disable();
  }, everyone);
  const names = (await send(undefined)).tools?.map(({ name }) => name);
  assert.deepEqual(names, ["settings_read", "settings_update", "mentions_search"]);
  await send("settings_update", set("b2"));
  assert.match(textOf(await send("settings_update", set("bb"))), /matches/);
  const { values, layout } = (await send("settings_read")).structuredContent ?? {};
  assert.deepEqual(values, { pin: "b2" });
  assert.deepEqual(layout, [{ kind: "group", title: "All", items: [{ kind: "property", property: "pin" }] }]);

  const forgetful = serve((ext) => ext.registerSettings({ fields, store: memorySettingsStore() }), everyone);
  assert.match(textOf(await forgetful("settings_update", set("b2"))), /outside the factory/);
}

async function remotePathsAreRefused(): Promise<void> {
  const read = tool((_ext, ctx) => openai.read.openedFile(ctx.mcpReq)?.path);
  assert.match(textOf(await read(undefined, "", { "openai/resource": { path: "/a/b" } })), /over HTTP/);
}

async function abandonedFormsAreBounded(): Promise<void> {
  const collect = globalThis.gc;
  assert.ok(collect, "Run this with --expose-gc.");
  let waiting = 0;
  const round = tool((ext, ctx) => (waiting++, confirm(ext, ctx).finally(() => waiting--)));
  async function megabytesAfter(count: number): Promise<number> {
    for (let made = 0; made < count; made++) await round();
    await pause(10);
    collect?.();
    return Math.round(process.memoryUsage().heapUsed / 2 ** 20);
  }
  const [full, later] = [await megabytesAfter(2000), await megabytesAfter(8000)];
  console.log(`Heap after 2,000 abandoned forms: ${full} MB. After 10,000: ${later} MB.`);
  assert.equal(waiting, 1000);
  assert.ok(later - full < 4, `The heap grew from ${full} to ${later} MB.`);
  assert.equal(textOf(await round(await round())), "true");
}

await pendingFormsDoNoHarm({});
await pendingFormsDoNoHarm(replicas);
await effectsHappenOnce();
await stepsRunOnceOnReplicas();
await settingsAreKeptOrRefused();
await remotePathsAreRefused();
await abandonedFormsAreBounded();
