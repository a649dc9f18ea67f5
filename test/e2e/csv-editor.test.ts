import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildDeepLink } from "@extgen/sdk/openai";
import { expect } from "vitest";
import { bundleApp } from "../../examples/bundle-app.js";
import { createServer } from "../../examples/csv-editor/server/server.js";
import { folderStore } from "../../examples/durable-settings/folder-store.js";
import { packagePath } from "../../generator/package-root.js";
import { folderWith } from "../dev/support/preview.js";
import { backupsIn } from "../examples/support.js";
import { eventually, openPreview, test } from "./support/browser.js";

let bundled;
const html = () =>
  (bundled ??= bundleApp(new URL("../../examples/csv-editor/app/main.tsx", import.meta.url), "CSV editor"));

async function openEditor(options = {}) {
  const folder = folderWith({});
  cpSync(packagePath("examples/csv-editor/samples"), folder, { recursive: true });
  const store = folderStore(folderWith({}));
  const ui = await openPreview({ server: () => createServer({ folder, store, html }), folder, ...options });
  const cell = (name) => ui.app.getByRole("gridcell", { name, exact: true });
  async function edit(name, value) {
    await cell(name).dblclick();
    await ui.app.getByRole("textbox").fill(value);
    await ui.page.keyboard.press("Enter");
  }
  const planets = join(folder, "planets.csv");
  const message = ui.page.getByRole("combobox", { name: "Message" });
  return { ...ui, folder, planets, cell, edit, message, saved: () => readFileSync(planets, "utf8") };
}

test("a file is edited and saved", async () => {
  const { choose, edit, button, app, saved, logged } = await openEditor();
  const before = saved();
  await choose("Files", "planets.csv");
  await edit("Mars", "Barsoom");
  await button("Save", app).click();
  await eventually(saved).toBe(before.replace("Mars", "Barsoom"));
  await logged("result: saved").waitFor();
  expect(await logged("Violation").count()).toBe(0);
});

test("a conflict shows the other version, and the one that loses can be brought back", async () => {
  const { choose, edit, button, app, saved, planets, cell } = await openEditor();
  const before = saved();
  await choose("Files", "planets.csv");
  await edit("Mars", "Barsoom");
  writeFileSync(planets, before.replace("Mars", "Ares"));
  await app.getByRole("definition").getByText("Ares").waitFor();
  await button("Overwrite with mine", app).click();
  await eventually(saved).toBe(before.replace("Mars", "Barsoom"));
  await button("Bring it back", app).click();
  await cell("Ares").waitFor();
});

test("a reload of the page shows what was saved, and offers what was being typed", async () => {
  const { choose, edit, cell, button, app, page, folder } = await openEditor();
  const inventory = () => readFileSync(join(folder, "inventory.csv"), "utf8");
  const before = inventory();
  await choose("Apps", "Tables");
  await edit("Hex nut M6", "Wing nut");
  await button("Save", app).click();
  await app.getByText("Saved inventory.csv").waitFor();
  await cell("00418").click();
  await page.keyboard.type("00999");
  await eventually(() =>
    backupsIn(folder)
      .map((path) => readFileSync(join(folder, path), "utf8"))
      .join(),
  ).toContain("00999");
  await page.reload();
  await cell("Wing nut").waitFor();
  await button("Restore", app).press("Enter");
  await app.locator("td:focus").waitFor();
  await page.keyboard.press("Control+s");
  await eventually(inventory).toBe(before.replace("Hex nut M6", "Wing nut").replace("00418", "00999"));
});

test("a read-only folder gives a read-only App", async () => {
  const { choose, app } = await openEditor({ readOnly: true });
  await choose("Files", "planets.csv");
  expect(await app.getByRole("grid").getAttribute("aria-readonly")).toBe("true");
});

test("a setting is changed, and a bad value is refused in place", async () => {
  const { page, choose, dialog, app, logged } = await openEditor();
  await choose("Plugin", "Settings");
  const rows = dialog("Settings").getByLabel("Rows on a page");
  await rows.fill("2");
  await rows.press("Enter");
  await eventually(() => rows.getAttribute("aria-invalid")).toBe("true");
  expect(await logged("settings_update").count()).toBe(0);
  await rows.fill("5");
  await rows.press("Enter");
  await dialog("Settings").getByLabel("Density").selectOption("compact");
  await dialog("Settings").getByRole("switch", { name: "Wrap long text" }).check();
  await eventually(() => logged("settings_update").count()).toBe(3);
  await page.keyboard.press("Escape");
  await choose("Files", "planets.csv");
  await app.getByText("Page 1 of 2").waitFor();
  await choose("Plugin", "Settings");
  expect(await dialog("Settings").getByLabel("Density").inputValue()).toBe("compact");
  expect(await dialog("Settings").getByLabel("Wrap long text").isChecked()).toBe(true);
});

test("a form that the App causes is filled in, with a preview on the way", async () => {
  const { choose, button, app, dialog, folder } = await openEditor();
  await choose("Apps", "Tables");
  await button("New table", app).click();
  const form = dialog("Create a table");
  await button("Submit").click();
  await form.getByText("This needs an answer.").waitFor();
  await form.getByRole("textbox", { name: "Name" }).fill("moons");
  await form.getByRole("radio", { name: "Semicolon" }).check();
  await button("Preview planets.csv").click();
  await dialog("Tables").locator("iframe").contentFrame().getByText("Neptune").waitFor();
  await button("Close", dialog("Tables")).click();
  await form.getByRole("radio", { name: "planets.csv" }).check();
  await button("Notes", form).click();
  await button("Submit").click();
  const file = join(folder, "moons.csv");
  await eventually(() => existsSync(file) && readFileSync(file, "utf8")).toMatch(
    /^Planet;Kind;.*;Rings;Notes\s*$/,
  );
});

test("an item is mentioned with the keyboard, and sent as a link", async () => {
  const { page, message } = await openEditor();
  await message.pressSequentially("Compare @n");
  await page.getByRole("option", { name: "menu.csv" }).waitFor();
  await message.press("ArrowDown");
  await message.press("Enter");
  await message.pressSequentially("please");
  await message.press("Enter");
  const article = page.getByRole("article", { name: "Message" });
  await article.locator("summary").click();
  const sent = await article.locator("pre", { hasText: "content" }).textContent();
  expect(JSON.parse(sent).content).toMatchObject([
    { type: "text", text: "Compare " },
    { type: "resource_link", uri: "csv://tables/menu.csv" },
    { type: "text", text: " please" },
  ]);
});

test("a deep link opens the App at its page, and moves one that is open", async () => {
  const { page, app } = await openEditor();
  const link = page.getByLabel("Deep link");
  const follow = (text) => link.fill(text).then(() => link.press("Enter"));
  await follow("/tables/planets.csv");
  await app.getByRole("grid", { name: "planets.csv" }).waitFor();
  await follow(
    buildDeepLink({ pluginId: "csv-editor", toolName: "csv_open", path: "/tables/menu.csv" }, "web"),
  );
  await app.getByRole("grid", { name: "menu.csv" }).waitFor();
  expect(await page.locator("iframe").count()).toBe(1);
  await follow("not a link");
  expect(await page.getByRole("alert").textContent()).toMatch(/link/i);
});

test("the App attaches context and drafts a message, and the user removes both", async () => {
  const { page, choose, cell, button, app } = await openEditor();
  await choose("Files", "planets.csv");
  await cell("Mars").click();
  await button("Attach", app).click();
  await app.getByText("1 row attached").waitFor();
  await button("Remove Row 4").click();
  await app.getByText("1 row attached").waitFor({ state: "detached" });
  await button("Ask", app).click();
  await button("Remove planets.csv, row 4").click();
  await button("Send").click();
  expect(await page.locator(".message > p").textContent()).toBe("What stands out in ");
});

test("an agent works in the page through document.modelContext", async () => {
  const { page, choose, button, cell } = await openEditor();
  await choose("Files", "planets.csv");
  await choose("Page tools", "set_cell");
  await button("Edit as JSON").click();
  await page.getByLabel("Arguments").fill('{ "row": 1, "column": "Kind", "value": "Hot" }');
  await button("Call").click();
  await cell("Hot").waitFor();
  await page.getByText("set_cell returned").waitFor();
});

test("a thread's tab keeps its App, with unsaved edits, behind other tabs and threads", async () => {
  const { page, button, choose, edit, cell } = await openEditor();
  const tab = (name) => button(name, page.getByRole("navigation", { name: "Tabs" })).click();
  await tab("Tables");
  await edit("Hex nut M6", "Wing nut");
  await choose("Threads", "New thread");
  await eventually(() => page.locator("iframe:visible").count()).toBe(0);
  await tab("Tables");
  await cell("Hex nut M6").waitFor();
  await choose("Threads", "Thread 1");
  await tab("Chat");
  await tab("Tables");
  await cell("Wing nut").waitFor();
});

test("in OpenWork it saves through its server, with a click", async () => {
  const { page, choose, edit, button, app, saved } = await openEditor({ profile: "openwork-chat" });
  await choose("Call as the model", "Tables");
  await button("Edit as JSON").click();
  await page.getByLabel("Arguments").fill('{ "table": "planets.csv" }');
  await button("Call").click();
  await edit("Mars", "Barsoom");
  await button("Save", app).click();
  await eventually(saved).toContain("Barsoom");
});
