import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { memorySettingsStore } from "@extgen/sdk/server";
import { expect } from "vitest";
import { bundleApp } from "../../examples/bundle-app.js";
import { createServer } from "../../examples/csv-editor/server/server.js";
import { eventually, openPreview, test } from "../e2e/support/browser.js";
import { copyOfSamples } from "./support.js";

async function openFile(text) {
  const folder = copyOfSamples();
  const path = join(folder, "keys.csv");
  writeFileSync(path, text);
  const store = memorySettingsStore();
  const html = () => bundleApp(new URL("../../examples/csv-editor/app/main.tsx", import.meta.url), "CSV");
  const preview = await openPreview({ folder, server: () => createServer({ folder, store, html }) });
  await preview.choose("Files", "keys.csv");
  await preview.app.getByRole("gridcell").first().click();
  async function press(...keys) {
    for (const key of keys) await preview.page.keyboard.press(key);
  }
  return { ...preview, press, onDisk: () => readFileSync(path, "utf8") };
}

test("the keyboard alone edits, cancels, undoes and saves", async () => {
  const { press, onDisk, logged } = await openFile("a;b\r\n1;2\r\n3;4\r\n");
  await press("x", "y", "Tab", "Enter", "Shift+Enter", "z", "Enter");
  await press("q", "Escape", "Home", "Delete", "Control+z");
  await press("Control+ArrowUp", "F2", "!", "Control+s");
  await eventually(onDisk).toBe('a!;b\r\nxy;"2\r\nz"\r\n3;4\r\n');
  expect(await logged("CSP").count()).toBe(0);
});

test("markup in a cell stays text, and the focus follows the cursor to another page", async () => {
  const rows = Array.from({ length: 150 }, (_, index) => `<b>${index + 1}</b>`);
  const { app, press } = await openFile(["n", ...rows].join("\n"));
  await press("Control+ArrowDown", "ArrowUp");
  await eventually(() => app.locator("td:focus").textContent()).toBe("<b>149</b>");
  expect(await app.locator("footer").textContent()).toContain("Page 2 of 2");
});
