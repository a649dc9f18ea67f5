import { setTimeout as pause } from "node:timers/promises";
import { memorySettingsStore } from "@extgen/sdk/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import {
  accept,
  connect,
  eras,
  extendedForms,
  json,
  serverWith,
  textOf,
  valueOf,
} from "./support/connect.js";

const fields = { n: { type: "integer", title: "N", default: 0 } };
const shared = { caller: () => "everyone" };
const update = ({ client }, n, options?) =>
  client.callTool({ name: "settings_update", arguments: { set: { n } } }, options);
const read = async ({ call }) => (await call("settings_read")).structuredContent;

describe.each(eras)("a memory store in a %s server's factory", (era) => {
  const inFactory = serverWith(
    (ext) => ext.registerSettings({ fields, store: memorySettingsStore() }),
    shared,
  );

  test("is refused over stateless HTTP, with the cause", async () => {
    const session = await connect(inFactory, { era, via: "http" });
    expect(textOf(await update(session, 1))).toContain("outside the factory");
  });

  test("works where the server lasts, or the factory keeps the store", async () => {
    let store;
    const lazy = serverWith(
      (ext) => ext.registerSettings({ fields, store: (store ??= memorySettingsStore()) }),
      shared,
    );
    for (const session of [await connect(inFactory, { era }), await connect(lazy, { era, via: "http" })]) {
      await update(session, 1);
      expect((await read(session)).values).toEqual({ n: 1 });
    }
  });
});

function hangingOnce() {
  const store = memorySettingsStore();
  const save = vi.fn((...args) => store.save(...args)).mockImplementationOnce(() => new Promise(() => {}));
  const server = serverWith((ext, mcp) => {
    mcp.server.onerror = () => {};
    ext.registerSettings({ fields, store: { ...store, save } });
  });
  return { save, server };
}

test("a save that never settles gives up its turn with its request", async () => {
  const session = await connect(hangingOnce().server);
  await expect(update(session, 1, { timeout: 50 })).rejects.toThrow("timed out");
  expect((await update(session, 2)).structuredContent.values).toEqual({ n: 2 });
});

test("a save that never settles fails in the end, though nobody cancels", async () => {
  const { save, server } = hangingOnce();
  const session = await connect(server);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const first = update(session, 1);
  await vi.waitFor(() => expect(save).toHaveBeenCalled());
  await vi.advanceTimersByTimeAsync(30_000);
  expect(textOf(await first)).toBe("The server could not save the settings.");
  expect((await update(session, 2)).structuredContent.values).toEqual({ n: 2 });
});

test("the save of a cancelled request isn't overtaken", async () => {
  let saved;
  const store = {
    load: () => saved,
    save: async (_caller, changes) => (saved = await pause(changes.n === 1 ? 100 : 0, changes)),
  };
  const session = await connect(serverWith((ext) => ext.registerSettings({ fields, store })));
  await expect(update(session, 1, { timeout: 30 })).rejects.toThrow("timed out");
  await update(session, 2);
  await pause(100);
  expect(saved).toEqual({ n: 2 });
});

const withUpdater = (handler, options?) =>
  serverWith((ext, server) => {
    const settings = ext.registerSettings({ fields, store: memorySettingsStore() });
    server.registerTool("t", {}, async (ctx) => json(await handler(settings, ctx, ext)));
  }, options);

test("an update inside an updater is an error, and one beside it is not", async () => {
  const handler = async (settings, ctx) => {
    const nested = settings.update(ctx, async () => settings.update(await pause(1, ctx), { n: 9 }));
    const add = () => settings.update(ctx, ({ n }) => pause(5, { n: n + 1 }));
    return Promise.all([nested.catch(({ code }) => code), add(), pause(3).then(add)]);
  };
  const { call } = await connect(withUpdater(handler));
  expect(valueOf(await call("t"))).toEqual(["update-failed", { n: 1 }, { n: 2 }]);
});

test.each([{}, { forms: { secret: "k".repeat(32) } }])("an updater may ask a form: %j", async (options) => {
  const question = { message: "?", fields: { n: { type: "integer" } } };
  const handler = (settings, ctx, ext) =>
    settings.update(ctx, async () => (await ext.askForm(ctx, question)).content);
  const { call } = await connect(withUpdater(handler, options), {
    capabilities: extendedForms,
    reply: () => accept({ n: 3 }),
  });
  expect(valueOf(await call("t"))).toEqual({ n: 3 });
});

describe("buttons", () => {
  const button = (tool) => ({ kind: "tool", tool });
  async function open(prepare = (_server) => {}) {
    const made = { reported: [] };
    const session = await connect(
      serverWith((ext, server) => {
        server.server.onerror = ({ message }) => made.reported.push(message);
        const layout = [
          { title: "A", items: ["n", { tool: "reset" }] },
          { title: "B", items: [{ tool: "gone" }, { tool: "needy" }] },
        ];
        ext.registerSettings({ fields, layout, store: memorySettingsStore() });
        made.reset = server.registerTool("reset", {}, () => json(1));
        server.registerTool("needy", { inputSchema: z.object({ id: z.string() }) }, () => json(1));
        prepare(server);
      }),
    );
    return { made, items: async () => (await read(session)).layout.map(({ items }) => items) };
  }

  test("that wouldn't work are left out, and the operator is told once", async () => {
    const { made, items } = await open();
    const property = { kind: "property", property: "n" };
    expect(await items()).toEqual([[property, button("reset")]]);
    made.reset.disable();
    expect(await items()).toEqual([[property]]);
    expect(made.reported.map((message) => message.split('"')[1])).toEqual(["gone", "needy", "reset"]);
  });

  test("are all shown if the official server drops toolInputSchemaJson", async () => {
    const { items } = await open((server) => (server.toolInputSchemaJson = undefined));
    expect((await items()).flat()).toHaveLength(4);
  });
});

test("a setting's pattern may have a lookahead", async () => {
  const pin = { type: "string", title: "PIN", pattern: "^(?=.*\\d)\\w{2}$", default: "a1" };
  const { call } = await connect(
    serverWith((ext) => ext.registerSettings({ fields: { pin }, store: memorySettingsStore() })),
  );
  expect((await call("settings_update", { set: { pin: "ab" } })).isError).toBe(true);
  expect((await call("settings_update", { set: { pin: "2b" } })).structuredContent.values).toEqual({
    pin: "2b",
  });
});
