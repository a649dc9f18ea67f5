import { setTimeout as pause } from "node:timers/promises";
import { createRequestStateCodec, inputRequired } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import {
  accept,
  answering,
  connect,
  eras,
  extendedForms,
  json,
  serverWith,
  textOf,
  valueOf,
} from "./support/connect.js";

const capabilities = extendedForms;
const ask = (name, more = {}) => ({
  message: name,
  fields: { [name]: { type: "integer" } },
  required: [name],
  ...more,
});
const refused = { code: -32602, data: { reason: "invalid_request_state" } };
const replicas = { forms: { secret: "k".repeat(32) } };
const modes = [{}, replicas];
const byMessage = ({ message }) => accept({ [message]: 1 });

const withTool = (handler, options?, serverOptions?) =>
  serverWith(
    (ext, server) => {
      const config = { inputSchema: z.looseObject({}) };
      for (const name of ["t", "other"])
        server.registerTool(name, config, (_args, ctx) =>
          handler((question) => ext.askForm(ctx, question), ctx),
        );
    },
    options,
    serverOptions,
  );
const twoForms = (options?) =>
  withTool(async (askForm) => json([await askForm(ask("a")), await askForm(ask("b"))]), options);

test("rounds alternate between two processes, and a third with another key refuses them", async () => {
  const start = (secret, options = {}) =>
    connect(
      { args: ["test/server/support/booking-server.ts"], env: { FORM_SECRET: secret.repeat(32) } },
      { via: "stdio", capabilities, ...options },
    );
  const reply = ({ requestedSchema }) => accept({ [requestedSchema.required[0]]: "x" });
  const [left, right, stranger, legacy] = await Promise.all([
    start("a"),
    start("a"),
    start("b"),
    start("a", { era: "legacy", reply }),
  ]);
  const first = await left.round("book");
  const second = await right.round("book", {}, answering(first, accept({ room: "attic" })));
  const third = await left.round("book", {}, answering(second, accept({ day: "monday" })));
  const last = answering(third, accept({ hour: "9" }));
  expect(valueOf(await right.round("book", {}, last))).toEqual({ room: "attic", day: "monday", hour: "9" });
  await expect(stranger.round("book", {}, last)).rejects.toMatchObject(refused);
  expect(valueOf(await legacy.call("book"))).toEqual({ room: "x", day: "x", hour: "x" });
});

test.each(modes)("state is good only as it was signed, for the same tool and arguments: %j", async (mode) => {
  const { round } = await connect(twoForms(mode), { capabilities, via: "http" });
  const second = await round(
    "t",
    { x: 1, y: 2 },
    answering(await round("t", { x: 1, y: 2 }), accept({ a: 1 })),
  );
  const last = answering(second, accept({ b: 2 }));
  const parts = last.requestState.split(".");
  const edited = Buffer.from(parts[2], "base64url").toString().replace('"exp":', '"exp":9');
  const requestState = parts.with(2, Buffer.from(edited).toString("base64url")).join(".");
  await expect(round("t", { x: 1, y: 2 }, { ...last, requestState })).rejects.toMatchObject(refused);
  await expect(round("t", { x: 9, y: 2 }, last)).rejects.toMatchObject(refused);
  await expect(round("other", { x: 1, y: 2 }, last)).rejects.toThrow("another call");
  const _meta = { "openai/resource": { path: "/another/file" } };
  await expect(round("t", { x: 1, y: 2 }, { ...last, _meta })).rejects.toMatchObject(refused);
  expect(valueOf(await round("t", { y: 2, x: 1 }, last))).toEqual([accept({ a: 1 }), accept({ b: 2 })]);
});

test("state is good only for the caller who was asked, and for a while", async () => {
  const server = twoForms({ caller: (ctx) => ctx.http.authInfo.extra.user });
  const [asked, other] = await Promise.all(
    ["first", "second"].map((user) => connect(server, { capabilities, via: "http", user })),
  );
  const answer = answering(await asked.round("t"), accept({ a: 1 }));
  await expect(other.round("t", {}, answer)).rejects.toMatchObject(refused);
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime(Date.now() + 29 * 60_000);
  expect((await asked.round("t", {}, answer)).resultType).toBe("input_required");
  vi.setSystemTime(Date.now() + 2 * 60_000);
  await expect(asked.round("t", {}, answer)).rejects.toMatchObject({
    ...refused,
    message: expect.stringContaining("not answered in time"),
  });
});

test.each([{}, { caller: () => undefined }])(
  "with no caller, state is good only with the same token",
  async (options) => {
    const [asked, other] = await Promise.all(
      ["first", "second"].map((user) => connect(twoForms(options), { capabilities, via: "http", user })),
    );
    const answer = answering(await asked.round("t"), accept({ a: 1 }));
    await expect(other.round("t", {}, answer)).rejects.toMatchObject(refused);
    expect((await asked.round("t", {}, answer)).resultType).toBe("input_required");
  },
);

test("a caller's state outlives their token", async () => {
  const [before, after] = await Promise.all(
    ["old", "renewed"].map((user) =>
      connect(twoForms({ caller: () => "same" }), { capabilities, via: "http", user }),
    ),
  );
  const answer = answering(await before.round("t"), accept({ a: 1 }));
  expect(Object.keys((await after.round("t", {}, answer)).inputRequests)).toEqual(["form-2"]);
});

test("the default key is refused elsewhere, with the cure", async () => {
  const [keyed, plain] = await Promise.all(
    [{ forms: { secret: "k".repeat(32) } }, {}].map((options) =>
      connect(twoForms(options), { capabilities }),
    ),
  );
  const answer = answering(await keyed.round("t"), accept({ a: 1 }));
  await expect(plain.round("t", {}, answer)).rejects.toThrow("forms.secret");
});

test("an answer is kept though its run ends before the handler asks for it", async () => {
  let runs = 0;
  const handler = async (askForm) => {
    const first = async () => [await askForm(ask("a", { key: "a" })), await askForm(ask("c", { key: "c" }))];
    const second = async () => {
      if (++runs === 2) await pause(20);
      return askForm(ask("b", { key: "b" }));
    };
    return json(await Promise.all([first(), second()]));
  };
  const { call, shown } = await connect(withTool(handler, replicas), { capabilities, reply: byMessage });
  await call("t");
  expect(shown.map(({ params }) => params.message)).toEqual(["a", "b", "c"]);
});

test.each(eras)("a %s handler may ask under one key again and again", async (era) => {
  const handler = async (askForm) => {
    const guesses = [];
    while (guesses.at(-1) !== 4) guesses.push((await askForm(ask("a", { key: "guess" }))).content.a);
    return json(guesses);
  };
  const { call } = await connect(withTool(handler), { era, capabilities, reply: (_, a) => accept({ a }) });
  expect(valueOf(await call("t"))).toEqual([1, 2, 3, 4]);
});

test("a form that changes once is shown again, however many tries its answer took", async () => {
  let price = 1;
  const handler = async (askForm) =>
    json([await askForm(ask("a", { message: `Pay ${price}?` })), await askForm(ask("b"))]);
  const reply = (_, count) => {
    if (count === 4) price = 2;
    return accept(count < 3 ? {} : { a: count, b: count });
  };
  const { call } = await connect(withTool(handler, replicas), { capabilities, reply });
  expect(valueOf(await call("t"))).toEqual([accept({ a: 5 }), accept({ b: 4 })]);
});

test.each(modes)("an answer to a form that wasn't shown counts for nothing: %j", async (mode) => {
  const { round } = await connect(twoForms(mode), { capabilities });
  const inputResponses = { "form-1": accept({ a: 1 }), "form-2": accept({ b: 1 }) };
  const first = await round("t", {}, { inputResponses });
  expect(Object.keys(first.inputRequests)).toEqual(["form-1"]);
  const second = await round("t", {}, { inputResponses, requestState: first.requestState });
  expect(Object.keys(second.inputRequests)).toEqual(["form-2"]);
});

test("a cancel with null content is a cancel", async () => {
  const { round } = await connect(
    withTool(async (askForm) => json(await askForm(ask("a")))),
    { capabilities },
  );
  expect(
    valueOf(await round("t", {}, answering(await round("t"), { action: "cancel", content: null }))),
  ).toEqual({ action: "cancel" });
});

test("forms asked together go in one round", async () => {
  const { round } = await connect(
    withTool(async (askForm) =>
      json(await Promise.all([askForm(ask("a")), askForm(ask("b", { key: "constructor" }))])),
    ),
    { capabilities },
  );
  expect(Object.keys((await round("t")).inputRequests)).toEqual(["form-1", "constructor"]);
});

test("a form that changes is shown again, unless its identity says that it is the same", async () => {
  let runs = 0;
  const changing = (more) =>
    withTool(
      async (askForm) => json(await askForm(ask("a", { message: `Run ${runs++}`, ...more }))),
      replicas,
    );
  const options = { capabilities, reply: () => accept({ a: 1 }) };
  expect(textOf(await (await connect(changing({}), options)).call("t"))).toContain("keeps changing");
  expect(valueOf(await (await connect(changing({ identity: "a" }), options)).call("t"))).toEqual(
    accept({ a: 1 }),
  );
});

test.each(modes)("a handler may catch everything, and change the answers that it gets: %j", async (mode) => {
  const handler = async (askForm) => {
    try {
      const { content } = await askForm(ask("a"));
      content.a += 10;
      await askForm(ask("b"));
      return json(content);
    } catch {
      return json("swallowed");
    }
  };
  const { call } = await connect(withTool(handler, mode), { capabilities, reply: byMessage });
  expect(valueOf(await call("t"))).toEqual({ a: 11 });
});

test.each(modes)("forms mix with a handler's own input requests and verified state: %j", async (mode) => {
  const codec = createRequestStateCodec({ key: "k".repeat(32) });
  const handler = async (askForm, { mcpReq }) => {
    const before = await askForm(ask("a"));
    if (!mcpReq.requestState()) {
      const own = inputRequired.elicit({
        message: "own",
        requestedSchema: { type: "object", properties: ask("own").fields },
      });
      return inputRequired({ inputRequests: { own }, requestState: await codec.mint({ step: 2 }) });
    }
    const after = await askForm(ask("b"));
    return json([before.content, mcpReq.requestState(), mcpReq.inputResponses.own.content, after.content]);
  };
  const { call, shown } = await connect(withTool(handler, mode, { requestState: codec }), {
    capabilities,
    reply: byMessage,
  });
  expect(valueOf(await call("t"))).toEqual([{ a: 1 }, { step: 2 }, { own: 1 }, { b: 1 }]);
  expect(shown).toHaveLength(3);
});

test("a prompt and a resource can ask too", async () => {
  const server = serverWith((ext, mcp) => {
    const text = async (ctx) => JSON.stringify((await ext.askForm(ctx, ask("a"))).content);
    mcp.registerPrompt("p", {}, async (ctx) => ({
      messages: [{ role: "user", content: { type: "text", text: await text(ctx) } }],
    }));
    mcp.registerResource("r", "note://r", {}, async (uri, ctx) => ({
      contents: [{ uri: uri.href, text: await text(ctx) }],
    }));
  });
  const { client } = await connect(server, { capabilities, reply: byMessage });
  expect((await client.getPrompt({ name: "p" })).messages[0].content.text).toBe('{"a":1}');
  expect((await client.readResource({ uri: "note://r" })).contents[0].text).toBe('{"a":1}');
});

test.each(eras)("a form with no message never reaches a %s client", async (era) => {
  const server = withTool((askForm) => askForm(ask("a", { message: undefined })));
  const { call, shown } = await connect(server, { era, capabilities });
  expect([textOf(await call("t")), shown]).toEqual(["A form needs a message.", []]);
});

test("after a kill, the default refuses the next round and a shared secret goes on", async () => {
  async function answerAfterKill(env) {
    const start = () =>
      connect({ args: ["test/server/support/booking-server.ts"], env }, { via: "stdio", capabilities });
    const [before, after] = await Promise.all([start(), start()]);
    const first = await before.round("book");
    process.kill(before.client.transport.pid, "SIGKILL");
    return after.round("book", {}, answering(first, accept({ room: "attic" })));
  }
  await expect(answerAfterKill({})).rejects.toThrow("restarts need a shared forms.secret");
  expect(Object.keys((await answerAfterKill({ FORM_SECRET: "k".repeat(32) })).inputRequests)).toEqual([
    "form-2",
  ]);
});
