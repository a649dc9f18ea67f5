import { setTimeout as pause } from "node:timers/promises";
import { lintSettings, lintSettingsTools } from "@extgen/sdk/openai";
import { memorySettingsStore } from "@extgen/sdk/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../support/scratch.js";
import { connect, eras, json, serverWith, textOf, thrownBy, valueOf } from "./support/connect.js";

const fields = {
  zone: { type: "string", title: "Zone", enum: ["north", "south"], default: "north" },
  litres: { type: "number", title: "Litres", multipleOf: 0.05, default: 1 },
  label: { type: "string", title: "Label", pattern: "^(x+)+$", default: "x" },
  frost: { type: "boolean", title: "Frost alerts", default: true },
};
const defaults = { zone: "north", litres: 1, label: "x", frost: true };

const shared = { caller: () => "everyone" };

const garden = (config = {}, options = {}, store = memorySettingsStore()) =>
  serverWith((ext, server) => {
    const settings = ext.registerSettings({ fields, store, ...config });
    server.registerTool("peek", {}, async (ctx) => json(await settings.get(ctx)));
    server.registerTool("thaw", {}, async (ctx) =>
      json(await settings.update(ctx, { frost: false, zone: undefined })),
    );
    server.registerTool("pour", {}, async (ctx) =>
      json(await settings.update(ctx, async ({ litres }) => ({ litres: await pause(2, litres + 1) }))),
    );
    server.registerTool("flood", {}, (ctx) => settings.update(ctx, { litres: "many" }));
  }, options);

const read = async ({ call }) => (await call("settings_read")).structuredContent;
const update = ({ call }, set) => call("settings_update", { set });

describe.each(eras)("%s", (era) => {
  test("what is declared passes the checks of a host", async () => {
    const session = await connect(
      garden({ layout: [{ title: "Beds", items: ["zone", { tool: "peek" }] }] }),
      { era },
    );
    const { tools } = await session.client.listTools();
    const result = await read(session);
    expect(result.values).toEqual(defaults);
    expect([
      ...lintSettingsTools(session.client.getServerCapabilities(), tools),
      ...lintSettings(result, { tools }),
    ]).toEqual([]);
  });

  test("an update keeps the other settings, and handlers see it", async () => {
    const session = await connect(garden({}, shared), { era, via: "http" });
    expect((await update(session, { litres: 4.35 })).structuredContent).toEqual({
      values: { ...defaults, litres: 4.35 },
    });
    expect(valueOf(await session.call("thaw"))).toEqual({ ...defaults, litres: 4.35, frost: false });
    expect(textOf(await session.call("flood"))).toContain("litres: expected a number");
    expect(valueOf(await session.call("peek"))).toEqual({ ...defaults, litres: 4.35, frost: false });
  });

  test("updates that build on the current values lose nothing", async () => {
    const session = await connect(garden({}, shared), { era, via: "http" });
    await Promise.all(Array.from({ length: 5 }, () => session.call("pour")));
    expect((await read(session)).values.litres).toBe(6);
  });

  test("anonymous HTTP clients never share settings by accident", async () => {
    const session = await connect(garden(), { era, via: "http" });
    expect(textOf(await session.call("settings_read"))).toContain("`caller`");
    expect(textOf(await update(session, { frost: false }))).toContain("`caller`");
  });

  test("concurrent updates lose nothing, even in a store that reads, waits and writes", async () => {
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => logged.mockRestore());
    let saved = {};
    const save = async (_caller, changes) => {
      const before = saved;
      await pause(10);
      if (changes.label) throw new Error("disk full");
      saved = { ...before, ...changes };
    };
    const session = await connect(garden({ store: { load: () => saved, save } }, shared), {
      era,
      via: "http",
    });
    const sets = [{ zone: "south" }, { label: "xx" }, { litres: 2 }, { frost: false }];
    const results = await Promise.all(sets.map((set) => update(session, set)));
    expect(textOf(results[1])).toBe("The server could not save the settings.");
    expect(logged.mock.calls).toMatchObject([[{ cause: { message: "disk full" } }]]);
    expect(saved).toEqual({ zone: "south", litres: 2, frost: false });
  });
});

test.each([
  { litres: 4.36 },
  { litres: "2" },
  { zone: "east" },
  { label: `${"x".repeat(40)}!` },
  { other: 1 },
  { constructor: 1 },
  { zone: null },
])("an update with %j saves nothing", async (set) => {
  const session = await connect(garden());
  expect(await update(session, { frost: false, ...set })).toMatchObject({ isError: true });
  expect((await read(session)).values).toEqual(defaults);
});

test("a saved value that no longer fits reads as the default", async () => {
  const store = { load: () => ({ zone: "west", frost: false, retired: 1 }), save() {} };
  expect((await read(await connect(garden({ store })))).values).toEqual({ ...defaults, frost: false });
});

test("a store that forgets to parse is an error, not a reset", async () => {
  const { call } = await connect(garden({ store: { load: () => '{"frost":false}', save() {} } }));
  expect(textOf(await call("settings_read"))).toContain("an object of values");
});

test("a store's error goes to the server's operator, and not to the client", async () => {
  const failure = new Error("no route to postgres://garden:hunter2@db");
  const store = { load: () => Promise.reject(failure), save: () => Promise.reject(failure) };
  const reported = [];
  const { call } = await connect(
    serverWith((ext, server) => {
      server.server.onerror = (error) => reported.push(error);
      ext.registerSettings({ fields, store });
    }),
  );
  expect(textOf(await call("settings_read"))).toBe("The server could not load the settings.");
  expect(textOf(await call("settings_update", { set: { frost: false } }))).toBe(
    "The server could not save the settings.",
  );
  expect(reported).toMatchObject(Array(2).fill({ code: "store-failed", cause: failure }));
});

test("each caller has settings of their own", async () => {
  const server = garden({}, { caller: (ctx) => ctx.http.authInfo.extra.user });
  const [first, second] = await Promise.all(
    ["first", "second"].map((user) => connect(server, { via: "http", user })),
  );
  await update(first, { zone: "south" });
  expect([(await read(first)).values.zone, (await read(second)).values.zone]).toEqual(["south", "north"]);
});

test.each([{}, { caller: () => undefined }])(
  "signed-in users never share settings by accident",
  async (options) => {
    const { call } = await connect(garden({}, options), { via: "http", user: "first" });
    expect(textOf(await call("settings_read"))).toContain("`caller`");
  },
);

test.each([
  ["settings-values-complete", { fields: { zone: { ...fields.zone, default: "east" } } }],
  ["settings-values-complete", { fields: { frost: { type: "boolean", title: "Frost" } } }],
  ["settings-layout", { layout: [{ title: "Beds", items: ["zones"] }] }],
  ["valid-payload", { fields: { beds: { type: "array", title: "Beds", default: [] } } }],
  ["valid-payload", { fields: { label: { ...fields.label, pattern: "(x)\\1" } } }],
])("declaration %# is refused under the rule %s", (rule, config) => {
  expect(thrownBy(garden(config))).toMatchObject({ code: "invalid-declaration", rule });
});

test("the durable example keeps what two processes save at once, for a third", async () => {
  const server = { args: ["examples/durable-settings/server.ts", scratch()] };
  const [first, second, third] = await Promise.all(
    [...eras, "legacy"].map((era) => connect(server, { via: "stdio", era })),
  );
  await Promise.all([update(first, { scale: "fahrenheit" }), update(second, { days: 9 })]);
  expect((await read(third)).values).toEqual({ scale: "fahrenheit", days: 9, wind: true });
  expect(textOf(await third.call("forecast_describe"))).toBe("9 days in fahrenheit, with wind");
});
