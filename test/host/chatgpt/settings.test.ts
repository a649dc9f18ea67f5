import { describe, expect, test } from "vitest";
import { z } from "zod";
import { failure, gate, rulesOf } from "../support/harness.js";
import { appTool, eras, mount, reply, start, text, violationsOf } from "./support.js";

const roles = { "openai/settings": { readTool: "prefs.read", updateTool: "prefs.update" } };
const properties = {
  units: { type: "string", title: "Units", enum: ["cm", "in"] },
  frost: { type: "boolean", title: "Frost alerts" },
  rows: { type: "integer", title: "Rows", minimum: 1 },
  spacing: { type: "number", title: "Spacing", multipleOf: 0.05 },
  code: { type: "string", title: "Code", pattern: "^(x+)+$" },
};
const group = (title, ...items) => ({ kind: "group", title, items });
const property = (name) => ({ kind: "property", property: name });
const button = (tool) => ({ kind: "tool", tool });
const outline = ({ groups }) =>
  groups.map(({ title, items }) => [title, ...items.map((item) => item.property ?? item.title)]);

function serve(
  { result = {}, read = {}, tools = {}, capabilities = { extensions: roles } } = {},
  options = {},
) {
  const values = { units: "cm", frost: false, rows: 3, spacing: 1, code: "x" };
  const all = {
    "prefs.read": {
      annotations: { readOnlyHint: true },
      outputSchema: z.looseObject({ schema: z.any(), values: z.any() }),
      run: () => reply({ schema: { type: "object", properties }, values, ...result }),
      ...read,
    },
    "prefs.update": { run: ({ set }) => reply({ values: Object.assign(values, set) }) },
    ...tools,
  };
  return { ...start({ tools: all, capabilities }, options), values };
}

test.each([
  ["modern", "extensions"],
  ["legacy", "extensions"],
  ["legacy", "experimental"],
])("a %s server's settings are found under %s", async (protocol, place) => {
  const { host, values, argumentsOf } = serve({ capabilities: { [place]: roles } }, { protocol });
  const page = await host.openSettings();
  expect([page.values, argumentsOf("prefs.read"), host.violations]).toEqual([values, [{}], []]);
  expect(host.settings).toBe(page);
});

test("groups come in order, with the tools' own names on buttons and the rest under Other settings", async () => {
  const layout = [
    group("Beds", property("rows"), { ...button("a"), title: "Ignored" }, button("b")),
    group("Display", button("water"), property("units")),
  ];
  const tools = {
    a: { title: "First", annotations: { title: "Second" } },
    b: { annotations: { title: "Second" } },
  };
  const page = await serve({ result: { layout }, tools }).host.openSettings();
  expect(outline(page)).toEqual([
    ["Beds", "rows", "First", "Second"],
    ["Display", "water", "units"],
    ["Other settings", "frost", "spacing", "code"],
  ]);
  expect(page.groups[0].items[0].setting).toEqual(properties.rows);
});

describe.each(eras)("on a %s connection", (protocol) => {
  test("only what changed is sent, and the server keeps it", async () => {
    const { host, values, argumentsOf } = serve({}, { protocol });
    const page = await host.openSettings();
    await page.change({ units: "cm", frost: true });
    await page.change({ frost: true });
    await Promise.all([page.change({ rows: 4 }), page.change({ rows: 3 })]);
    expect(argumentsOf("prefs.update").map(({ set }) => set)).toEqual([
      { frost: true },
      { rows: 4 },
      { rows: 3 },
    ]);
    values.units = "in";
    await page.reload();
    expect(page.values).toMatchObject({ units: "in", frost: true, rows: 3 });
  });

  test("a button shows a spinner and then a tooltip, or opens its App in a modal", async () => {
    const { open, opened } = gate();
    const tools = {
      sync: { run: () => opened.then(() => ({ content: [text("Synced")] })) },
      broken: { run: () => ({ content: [text("No rain")], isError: true }) },
      pay: appTool(),
    };
    const layout = [group("Account", ...Object.keys(tools).map(button))];
    const { host, argumentsOf } = serve({ result: { layout }, tools }, { protocol });
    const page = await host.openSettings();
    const pressed = page.press("sync");
    expect(page.stateOf("sync")).toEqual({ status: "running" });
    open();
    expect(await pressed).toEqual({ status: "done", tooltip: "Synced" });
    expect(await page.press("broken")).toEqual({ status: "failed", tooltip: "No rain" });
    const { view, events } = await mount((await page.press("pay")).view);
    expect([view.origin, events[0], argumentsOf("sync")]).toEqual(["settings", ["input", {}], [{}]]);
    expect((await failure(page.press("water"))).code).toBe("not-found");
  });
});

test.each([
  [{ spacing: 4.35 }, true],
  [{ spacing: 4.36 }, false],
  [{ frost: true, rows: "2" }, false],
  [{ units: "ell" }, false],
  [{ constructor: 1 }, false],
  [{ code: `${"x".repeat(40)}!` }, false],
])("that the user can enter %j is %s", async (values, isValid) => {
  const { host, argumentsOf } = serve();
  const code = await (await host.openSettings()).change(values).catch((error) => error.code);
  expect([code, argumentsOf("prefs.update").length]).toEqual(isValid ? [undefined, 1] : ["invalid-value", 0]);
  expect(host.violations).toEqual([]);
});

test("a failed update changes nothing, and one that gives no values is followed by a read", async () => {
  const update = { run: ({ set }) => ({ content: [text("Locked")], isError: "rows" in set }) };
  const { host, argumentsOf } = serve({ tools: { "prefs.update": update } });
  const page = await host.openSettings();
  expect((await failure(page.change({ rows: 9 }))).message).toContain("Locked");
  await page.change({ frost: true });
  expect([page.values.rows, page.values.frost, argumentsOf("prefs.read").length]).toEqual([3, false, 2]);
});

test.each([
  ["settings-read-tool", { read: { annotations: {} } }],
  ["settings-output-schema", { read: { outputSchema: undefined } }],
  ["settings-values-complete", { result: { values: { units: "cm" } } }],
  ["settings-layout", { result: { layout: [group("Beds", property("gone"), button("gone"))] } }],
  [
    "settings-update-tool",
    { tools: { "prefs.update": { inputSchema: z.object({ all: z.any() }).strict() } } },
  ],
  ["unknown-variant", { result: { layout: [group("Beds", { kind: "divider" })] } }],
])("a server that breaks %s still gets its page", async (rule, server) => {
  const { host } = serve(server);
  expect(outline(await host.openSettings())).toEqual([["Other settings", ...Object.keys(properties)]]);
  expect(new Set(rulesOf(host))).toEqual(new Set([rule]));
});

test("a setting of another type is recorded and left out", async () => {
  const schema = {
    type: "object",
    properties: { tags: { type: "array", title: "Tags" }, frost: properties.frost },
  };
  const { host } = serve({ result: { schema, values: { tags: [], frost: true } } });
  expect(outline(await host.openSettings())).toEqual([["Other settings", "frost"]]);
  expect(violationsOf(host)).toEqual(["server error valid-payload"]);
});

test.each([
  ["no-settings", [], { capabilities: {} }],
  ["no-settings", ["capability-place"], { capabilities: { experimental: roles } }],
  [
    "no-settings",
    ["settings-tools-exist"],
    { capabilities: { extensions: { "openai/settings": { readTool: "a", updateTool: "b" } } } },
  ],
  ["invalid-result", ["valid-payload"], { result: { schema: null } }],
])("the page fails with %s, breaking %j", async (code, rules, server) => {
  const { host } = serve(server);
  expect([(await failure(host.openSettings())).code, [...new Set(rulesOf(host))]]).toEqual([code, rules]);
});
