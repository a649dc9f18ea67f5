import { setTimeout as pause } from "node:timers/promises";
import { extendServer } from "@extgen/sdk/server";
import { inputRequired } from "@modelcontextprotocol/server";
import { describe, expect, test, vi } from "vitest";
import {
  accept,
  answering,
  connect,
  coreForms,
  extendedForms,
  json,
  newServer,
  serverWith,
  textOf,
  valueOf,
} from "./support/connect.js";

const capabilities = extendedForms;
const sure = { message: "Sure?", fields: { yes: { type: "boolean" } } };
const yes = accept({ yes: true });
const replicas = { forms: { secret: "k".repeat(32) } };
const refused = { code: -32602, data: { reason: "invalid_request_state" } };

const withTool = (handler, options?) =>
  serverWith(
    (ext, server) => server.registerTool("t", {}, async (ctx) => json(await handler(ext, ctx))),
    options,
  );

describe.each([
  ["legacy", "memory", {}],
  ["modern", "memory", {}],
  ["modern", "http", {}],
  ["modern", "http", replicas],
])("%s over %s with %j", (era, via, options) => {
  const run = async (server, reply = () => yes) => {
    const session = await connect(server, { era, via, capabilities, reply });
    return { ...session, value: valueOf(await session.call("t")) };
  };

  test("forms may be awaited late, or through a function", async () => {
    const handler = async (ext, ctx) => {
      const confirm = async () => (await ext.askForm(ctx, sure)).action;
      const [a, b] = [ext.askForm(ctx, sure), confirm()];
      await pause(5);
      return [await a, await b];
    };
    expect((await run(withTool(handler, options))).value).toEqual([yes, "accept"]);
  });

  test("a handler that asks for input by itself finds its answers, steps and id, in each call", async () => {
    const [charges, ids, shown] = [[], new Set(), []];
    const own = inputRequired.elicit({ message: "Own", requestedSchema: { type: "object", properties: {} } });
    const server = serverWith((ext, server) => {
      server.registerTool("t", {}, async (ctx) => {
        const { content } = await ext.askForm(ctx, sure);
        ids.add(ext.callId(ctx));
        await ext.once(ctx, "charge", (stepId) => charges.push(stepId));
        return ctx.mcpReq.inputResponses?.own ? json(content) : inputRequired({ inputRequests: { own } });
      });
    }, options);
    const { value, call } = await run(server, () => shown.push(1) && yes);
    expect([value, charges.length, ids.size, shown.length]).toEqual([{ yes: true }, 1, 1, 2]);
    await call("t");
    expect([new Set(charges).size, ids.size, shown.length]).toEqual([2, 2, 4]);
  });

  test("no catch sees a pending form", async () => {
    let deleted = 0;
    const handler = async (ext, ctx) => {
      const ok = await ext.askForm(ctx, sure).then(
        ({ action }) => action === "accept",
        () => true,
      );
      if (ok) deleted++;
      return ok;
    };
    const { value } = await run(withTool(handler, options), () => ({ action: "decline" }));
    expect([value, deleted]).toEqual([false, 0]);
  });

  test("a step runs once, under one id, though it fails, nests or overlaps a form", async () => {
    const ran = [];
    const ids = new Set();
    const handler = async (ext, ctx) => {
      ids.add(ext.callId(ctx));
      const step = (name, work) =>
        ext.once(ctx, name, (id) => (ran.push(id.split("/").slice(1).join("/")), work()));
      const [slow] = await Promise.all([step("slow", () => pause(20, new Date(5))), ext.askForm(ctx, sure)]);
      await step("outer", () => step("charge", () => 1));
      const charge = await step("charge", () => ({ cents: 2 }));
      charge.cents++;
      const failure = await step("mail", () => Promise.reject(new Error("no mail"))).catch(
        ({ message }) => message,
      );
      await ext.askForm(ctx, sure);
      return [slow.getTime(), charge, failure, await step("charge", () => 4)];
    };
    expect((await run(withTool(handler, options))).value).toEqual([5, { cents: 3 }, "no mail", 4]);
    expect(ran).toEqual(["slow", "outer", "outer/charge", "charge", "mail", "charge-2"]);
    await run(withTool(handler, options));
    expect(ids.size).toBe(2);
  });

  test("a form inside a step is an error", async () => {
    const handler = (ext, ctx) => ext.once(ctx, "s", () => ext.askForm(ctx, sure)).catch(({ code }) => code);
    expect((await run(withTool(handler, options))).value).toBe("invalid-declaration");
  });

  test("middleware on either side may replace the signal", async () => {
    const timeout = (request, ctx, next) =>
      next(request, {
        ...ctx,
        mcpReq: { ...ctx.mcpReq, signal: AbortSignal.any([ctx.mcpReq.signal, AbortSignal.timeout(9000)]) },
      });
    const factory = () => {
      const server = newServer();
      server.server.use("tools/call", timeout);
      const ext = extendServer(server, options);
      server.server.use("tools/call", timeout);
      server.registerTool("t", {}, async (ctx) => json(await ext.askForm(ctx, sure)));
      return server;
    };
    expect((await run(factory)).value).toEqual(yes);
  });
});

describe.each(["memory", "http"])("by default, over %s", (via) => {
  const open = (handler, options?, more?) =>
    connect(withTool(handler, options), { via, capabilities, ...more });

  test("one accept deletes one item", async () => {
    const items = [1, 2, 3];
    const handler = async (ext, ctx) => {
      while ((await ext.askForm(ctx, sure)).action === "accept") items.pop();
      return items;
    };
    const { call } = await open(
      handler,
      {},
      { reply: (_, count) => (count === 1 ? yes : { action: "decline" }) },
    );
    expect(valueOf(await call("t"))).toEqual([1, 2]);
  });

  test("a round that is sent again gets the same answer, with no second effect", async () => {
    const effects = [];
    const { round } = await open(async (ext, ctx) => {
      await ext.askForm(ctx, sure);
      effects.push("charge");
      await ext.askForm(ctx, sure);
      return pause(10, effects.push("order"));
    });
    const first = answering(await round("t"), yes);
    const second = await round("t", {}, first);
    expect(await round("t", {}, first)).toEqual(second);
    const last = () => round("t", {}, answering(second, yes));
    const results = [...(await Promise.all([last(), last()])), await last()];
    expect(results.map(valueOf)).toEqual([2, 2, 2]);
    await expect(round("t", {}, answering(second, { action: "decline" }))).rejects.toMatchObject(refused);
    expect(effects).toEqual(["charge", "order"]);
  });

  test("the signal and progress follow the current round", async () => {
    let signal;
    const { client, round } = await open(async (ext, ctx) => {
      const { notify, _meta } = ctx.mcpReq;
      signal = ctx.mcpReq.signal;
      await ext.askForm(ctx, sure);
      await notify({
        method: "notifications/progress",
        params: { progressToken: _meta.progressToken, progress: 7 },
      });
      await pause(9000, undefined, { signal });
    });
    const first = await round("t", {}, { _meta: { progressToken: "old" } });
    await pause(10);
    expect(signal.aborted).toBe(false);
    const cancel = new AbortController();
    const onprogress = vi.fn(() => cancel.abort());
    const params = { name: "t", arguments: {}, ...answering(first, yes) };
    await expect(
      client.request({ method: "tools/call", params }, { signal: cancel.signal, onprogress }),
    ).rejects.toThrow();
    expect(onprogress.mock.calls).toMatchObject([[{ progress: 7 }]]);
    await vi.waitFor(() => expect(signal.aborted).toBe(true));
  });

  test("an abandoned form times out as on a legacy connection, and a late answer does nothing", async () => {
    const seen = [];
    const handler = async (ext, ctx) => {
      const [a, b] = [ext.askForm(ctx, sure), ext.askForm(ctx, sure)];
      try {
        seen.push(await a, await b);
      } catch ({ code }) {
        seen.push(code, ctx.mcpReq.signal.aborted);
      }
    };
    const { round } = await open(handler, { forms: { timeoutMs: 20 } });
    const first = await round("t");
    await vi.waitFor(() => expect(seen).toEqual(["form-timeout", true]));
    await expect(round("t", {}, answering(first, yes))).rejects.toThrow("not answered in time");
  });

  test("calls at once keep their own answers", async () => {
    const number = { message: "?", fields: { n: { type: "integer" } } };
    const { round } = await open(async (ext, ctx) => (await ext.askForm(ctx, number)).content.n);
    const firsts = await Promise.all(Array.from({ length: 20 }, () => round("t")));
    const lasts = await Promise.all(
      firsts.map((first, n) => round("t", {}, answering(first, accept({ n })))),
    );
    expect(lasts.map(valueOf)).toEqual([...firsts.keys()]);
  });
});

test("a caller who abandons many forms loses their own, and nobody else's", async () => {
  const server = withTool((ext, ctx) => ext.askForm(ctx, sure), { forms: { maxWaiting: 5 } });
  const [calm, busy] = await Promise.all(
    ["calm", "busy"].map((user) => connect(server, { via: "http", capabilities, user })),
  );
  const [kept, lost] = [await calm.round("t"), await busy.round("t")];
  for (let count = 0; count < 10; count++) await busy.round("t");
  await expect(busy.round("t", {}, answering(lost, yes))).rejects.toMatchObject(refused);
  expect(valueOf(await calm.round("t", {}, answering(kept, yes)))).toEqual(yes);
});

test("a client can't read the result of a step in the state that it carries", async () => {
  const handler = async (ext, ctx) => [
    await ext.once(ctx, "s", () => "hunter2"),
    await ext.askForm(ctx, sure),
  ];
  const { round } = await connect(withTool(handler, replicas), { capabilities });
  const first = await round("t");
  const { steps, ...rest } = JSON.parse(Buffer.from(first.requestState.split(".")[2], "base64url")).p;
  expect(JSON.stringify(rest) + Buffer.from(steps, "base64url")).not.toContain("hunter2");
  expect(valueOf(await round("t", {}, answering(first, yes)))).toEqual(["hunter2", yes]);
});

test.each([
  [{ capabilities }, "[true,true]"],
  [{ capabilities, era: "legacy" }, "[true,true]"],
  [{ capabilities: coreForms }, "[true,false]"],
  [{}, "[false,false]"],
  [{ capabilities, era: "legacy", via: "http" }, "[false,false]"],
])("a handler can ask whether %j shows forms", async (connection, expected) => {
  const extended = { fields: { code: { type: "string", pattern: "(?=a)" } } };
  const { call } = await connect(
    withTool((ext, ctx) => [ext.canAskForm(ctx), ext.canAskForm(ctx, extended)]),
    connection,
  );
  expect(textOf(await call("t"))).toBe(expected);
});
