import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folderFiles, profiles } from "@extgen/host";
import { buildDeepLink } from "@extgen/sdk/openai";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { offerPageTools } from "../../examples/csv-editor/app/page-tools.js";
import { packagePath } from "../../generator/package-root.js";
import { csvHost, problemIn, start, type, until } from "./support.js";

const chatgpt = profiles.filter((profile) => profile.startsWith("chatgpt"));
const readOnly = ["openwork-archived", "openwork-cached", "openwork-preview"];
const live = profiles.filter((profile) => !readOnly.includes(profile));

async function planetsOn(profile, options) {
  const setup = csvHost(profile, options);
  return { ...setup, ...(await start(await setup.host.launch("csv_open", { table: "planets.csv" }))) };
}

test.each(profiles)("%s shows, filters and sorts a table", async (profile) => {
  const { host, sheet } = await planetsOn(profile);
  sheet.filter.value = "giant";
  sheet.cycleSort(2);
  expect(sheet.visible.value.map((row) => sheet.cell(row, 0))).toEqual([
    "Neptune",
    "Uranus",
    "Saturn",
    "Jupiter",
  ]);
  expect(sheet.document.editable.value).toBe(!readOnly.includes(profile));
  expect(host.log.entries({ from: "app", method: "tools/call" }).length > 0).toBe(live.includes(profile));
});

test.each(live)("%s saves with one click", async (profile) => {
  const { view, editor, sheet, onDisk } = await planetsOn(profile);
  const before = onDisk("planets.csv");
  type(sheet, 3, 0, "Terra");
  view.click();
  await editor.save();
  expect(onDisk("planets.csv")).toBe(before.replace("Earth", "Terra"));
});

test.each(live)("%s shows the saved table when the result is an old one", async (profile) => {
  const { host, folder, onDisk } = csvHost(profile);
  const launched = await host.launch("csv_open", { table: "planets.csv" });
  const saved = onDisk("planets.csv").replace("Earth", "Terra");
  writeFileSync(join(folder, "planets.csv"), saved);
  const { view, editor, sheet } = await start(launched);
  expect(sheet.cell(3, 0)).toBe("Terra");
  type(sheet, 4, 0, "Ares");
  view.click();
  await editor.save();
  expect(onDisk("planets.csv")).toBe(saved.replace("Mars", "Ares"));
});

describe("OpenWork", () => {
  test("saves nothing without a click, and the edit waits", async () => {
    const { editor, sheet, onDisk } = await planetsOn("openwork-chat", { broken: ["click-for-writes"] });
    type(sheet, 3, 0, "Terra");
    await editor.save();
    expect(problemIn(editor)).toMatch(/needs a click/);
    expect([onDisk("planets.csv").includes("Terra"), sheet.cell(3, 0)]).toEqual([false, "Terra"]);
  });

  test("refreshes a tile without dropping an edit", async () => {
    const { host, view, sheet } = await planetsOn("openwork-dashboard");
    type(sheet, 3, 0, "Terra");
    const delivered = host.log.next({ to: "app", method: "ui/notifications/tool-result" });
    await view.refresh();
    await delivered;
    await sheet.document.draft.settled();
    expect([sheet.cell(3, 0), sheet.document.state.value.conflict]).toEqual(["Terra", undefined]);
  });
});

describe("a new table", () => {
  test.each([
    ["chatgpt-desktop", "modern"],
    ["chatgpt-desktop", "legacy"],
    ["chatgpt-web", "modern"],
  ])("is asked for with a form on %s, %s", async (profile, protocol) => {
    const { host, editor, onDisk } = await planetsOn(profile, { protocol });
    const created = editor.create();
    const form = await host.nextForm();
    const { view } = await form.preview("template", "csv://tables/sowing.tsv");
    expect(view.result.structuredContent.opened.name).toBe("sowing.tsv");
    form.submit({
      name: "beds",
      delimiter: "semicolon",
      template: "csv://tables/sowing.tsv",
      columns: ["Bed"],
    });
    await created;
    expect(onDisk("beds.csv")).toBe("Crop;Sow;Harvest;Spacing (cm);Bed\n");
    expect(editor.sheet.value.document.name).toBe("beds.csv");
  });

  test.each(["modern", "legacy"])("is asked for again, with the answers, on %s", async (protocol) => {
    const { host, editor, onDisk } = await planetsOn("chatgpt-desktop", { protocol });
    const created = editor.create();
    const others = { delimiter: "semicolon", template: "csv://tables/sowing.tsv", columns: ["Bed"] };
    let form = await host.nextForm();
    for (const [name, message] of [
      ["Planets", "planets.csv exists already. Choose another name."],
      ["a/b", expect.stringMatching(/^A name can't/)],
    ]) {
      form.submit({ name, ...others });
      form = await host.nextForm();
      expect(form.message).toEqual(message);
      const fields = Object.entries(form.schema.properties);
      expect(Object.fromEntries(fields.map(([key, field]) => [key, field.default]))).toEqual({
        name,
        ...others,
      });
    }
    form.submit({ name: "Café", ...others });
    await created;
    expect(onDisk("Café.csv")).toBe("Crop;Sow;Harvest;Spacing (cm);Bed\n");
  });

  test.each(["chatgpt-ios", "chatgpt-android", "openwork-chat", "openwork-dashboard"])(
    "is asked for in the page on %s",
    async (profile) => {
      const { view, editor, onDisk } = await planetsOn(profile);
      view.click();
      await editor.create();
      expect(editor.asksForName.value).toBe(true);
      view.click();
      await editor.create("planets");
      expect([problemIn(editor), editor.asksForName.value]).toEqual([expect.stringMatching(/exists/), true]);
      view.click();
      await editor.create("beds");
      expect([onDisk("beds.csv"), editor.asksForName.value]).toEqual(["Item,Notes\n", false]);
    },
  );
});

describe.each(chatgpt)("%s", (profile) => {
  test("leaves the model nothing once every row is removed", async () => {
    const { host, chat, sheet } = await planetsOn(profile);
    sheet.moveBy(1, 0, true);
    await chat.attach(sheet);
    expect(JSON.stringify(host.thread.modelContext)).toContain("planets.csv");
    while (host.thread.attachments[0]) await host.thread.removeAttachment(host.thread.attachments[0]);
    expect(JSON.stringify(host.thread.modelContext)).not.toContain("planets.csv");
  });

  test("applies a setting", async () => {
    const { host, editor, sheet } = await planetsOn(profile);
    await (await host.openSettings()).change({ headerRow: false, pageSize: 5 });
    await editor.reload();
    expect([sheet.headings.value[0], sheet.page.value.rows]).toEqual(["Column 1", [0, 1, 2, 3, 4]]);
  });

  test("attaches rows, and notices when the user removes one", async () => {
    const { host, chat, sheet } = await planetsOn(profile);
    sheet.moveBy(1, 0, true);
    await chat.attach(sheet);
    expect(host.thread.attachments.map(({ title }) => title)).toEqual(["Row 1", "Row 2"]);
    await host.thread.removeAttachment(host.thread.attachments[0]);
    await until(() => chat.attached.value === 1);
    await chat.detach();
    expect(host.thread.attachments).toEqual([]);
  });

  test("drafts a question and sends a request", async () => {
    const { host, editor, chat, sheet } = await planetsOn(profile);
    if (editor.ext.supports("drafts")) await chat.ask(sheet);
    expect(host.thread.draft.map(({ kind }) => kind)).toEqual(
      /ios|android/.test(profile) ? [] : ["text", "item"],
    );
    await chat.summarise(sheet);
    const [, table] = host.thread.messages.at(-1).content;
    expect(table.uri ?? table.text).toMatch(profile === "chatgpt-ios" ? /Planet: Neptune/ : /planets\.csv/);
  });

  test("expands", async () => {
    const { editor, view } = await planetsOn(profile);
    await editor.switchMode();
    expect([view.displayMode, editor.otherMode.value]).toEqual(["fullscreen", "inline"]);
  });
});

describe("a deep link", () => {
  const linkTo = (path) => buildDeepLink({ pluginId: "csv-editor", toolName: "csv_open", path }, "web");

  test.each(["chatgpt-desktop", "chatgpt-web", "chatgpt-ios"])("opens a row on %s", async (profile) => {
    const { host } = csvHost(profile);
    const { editor, sheet } = await start(
      await host.openLink(linkTo("/tables/planets.csv?row=4&filter=rocky")),
    );
    await until(() => sheet.cursor.value.row === 4);
    expect([sheet.cell(4, 0), sheet.visible.value.length]).toEqual(["Mars", 4]);

    const { content } = await host.callTool("csv_open", { table: "menu.csv" });
    await host.openLink(/https:[^)]+/.exec(content[0].text)[0]);
    await until(() => editor.sheet.value.document.name === "menu.csv");
  });

  test.each(["/tables/none.csv", "/elsewhere"])("to %s says so, and lists the tables", async (path) => {
    const { host } = csvHost("chatgpt-web");
    const { editor } = await start(await host.openLink(linkTo(path)));
    await until(() => problemIn(editor) && editor.tables.value?.length);
    expect(problemIn(editor)).toMatch(/no table/);
  });
});

test("a mention links to the table's text", async () => {
  const { host, onDisk } = csvHost("chatgpt-web");
  await host.callTool("csv_create", { name: "seed list" });
  const items = await host.searchMentions("SEED");
  expect(items.map(({ name }) => name)).toEqual(["seed list.csv"]);
  const { contents } = await host.server.readResource({ uri: items[0].uri });
  expect(contents[0].text).toBe(onDisk("seed list.csv"));
});

test("an agent edits through WebMCP, and saves nothing", async () => {
  const { host, onDisk } = csvHost("chatgpt-desktop");
  const { view, editor, sheet } = await start(await host.openEntrypoint("csv_open", "global"));
  vi.stubGlobal("document", { modelContext: view.documentModelContext });
  onTestFinished(() => vi.unstubAllGlobals());
  await offerPageTools(editor);
  await host.callPageTool("set_cell", { row: 2, column: "Shelf", value: "Z9" });
  await host.callPageTool("filter_rows", { text: "z9" });
  const { rows } = await host.callPageTool("read_rows", {});
  expect(rows).toEqual([{ row: 2, cells: ["00418", "Hex nut M6", "Z9", "515", "0.04", ""] }]);
  expect([sheet.document.state.value.dirty, onDisk("inventory.csv").includes("Z9")]).toEqual([true, false]);
  sheet.startEditing("0");
  await expect(host.callPageTool("filter_rows", { text: "" })).rejects.toThrow(/typing/);
});

test("onboarding posts the welcome skill", async () => {
  const root = packagePath("examples/csv-editor/plugin");
  const manifest = JSON.parse(readFileSync(`${root}/.codex-plugin/plugin.json`, "utf8"));
  const { host } = csvHost("chatgpt-web", {
    plugin: { manifest, files: folderFiles(root, { readOnly: true }) },
  });
  await host.onboard();
  expect(JSON.stringify(host.thread.messages)).toContain("Call `csv_open`");
});
