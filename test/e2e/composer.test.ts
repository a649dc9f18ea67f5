import { extendServer } from "@extgen/sdk/server";
import { expect } from "vitest";
import { garden, text } from "../host/chatgpt/support.js";
import { eventually, openPreview, test } from "./support/browser.js";
import { callFrom, inApp, plainApp } from "./support/plain-app.js";

const beds = ["plan", "plot"].map((name) => ({ type: "resource_link", uri: `garden://${name}`, name }));

async function openComposer(beforeSearch = async () => {}) {
  async function search(query) {
    await beforeSearch();
    return beds.filter(({ name }) => name.startsWith(query));
  }
  const setup = (mcp) => extendServer(mcp).registerMentions({ search });
  const { server } = garden({ item: { text: plainApp() }, setup });
  const ui = await openPreview({ server, launch: { tool: "plan" } });
  await inApp(ui.app, () => {});
  const { keyboard } = ui.page;
  const editor = ui.page.getByRole("combobox", { name: "Message" });
  const sent = () =>
    ui.preview.host.thread.messages.map(({ content }) => content.map((block) => block.text ?? block.uri));
  const press = async (...keys) => {
    for (const key of keys) await keyboard.press(key);
  };
  return { ...ui, editor, sent, press, type: (words) => keyboard.type(words) };
}

const draft = (app, ...content) =>
  callFrom(app, "ui/message", { role: "user", content, _meta: { "openai/message": { send: false } } });

test("a draft is ordinary text in order, which is edited, and outlasts a reload", async () => {
  const { page, app, editor, type, press, sent } = await openComposer();
  await editor.click();
  await type("First");
  await draft(app, text("water the leeks"), text("Bed 4", { "openai/title": "North" }));
  await editor.getByText("North").waitFor();
  await editor.focus();
  await press("Control+End", "Backspace", ...Array(5).fill("Backspace"));
  await type("@pla");
  await page.getByRole("option", { name: "plan" }).click();
  await type("now");
  await page.reload();
  await editor.getByText("now").waitFor();
  await editor.press("Enter");
  await eventually(sent).toEqual([["First water the ", "garden://plan", " now"]]);
  expect(await editor.textContent()).toBe("");
});

test("a mention works in the middle of a sentence and after Escape, and Shift+Enter makes a line", async () => {
  const { page, editor, type, press, sent } = await openComposer();
  await editor.click();
  await type("See today");
  await press(...Array(5).fill("ArrowLeft"));
  await type("@pl");
  await page.getByRole("option", { name: "plot" }).waitFor();
  await press("ArrowDown", "Enter", "End", "Shift+Enter");
  await type("@x");
  await page.getByText("Nothing found.").waitFor();
  await press("Escape");
  await page.getByRole("listbox").waitFor({ state: "detached" });
  await type(" @");
  await page.getByRole("option", { name: "plan" }).waitFor();
  await press("Escape", "Enter");
  await eventually(sent).toEqual([["See ", "garden://plot", " today\n@x @"]]);
});

test("Enter during a search takes its first result, and sends nothing", async () => {
  let answer;
  const answered = new Promise((resolve) => (answer = resolve));
  const { editor, type, press, sent } = await openComposer(() => answered);
  await editor.click();
  await type("@plo");
  await press("Enter");
  answer();
  await editor.locator(".chip", { hasText: "plot" }).waitFor();
  expect(sent()).toEqual([]);
});

test("background context is shown and can be removed, and what the model gets is whole and can be copied", async () => {
  const { page, app, button, preview } = await openComposer();
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const hidden = { ...text("x".repeat(50_000)), annotations: { audience: ["assistant"] } };
  await callFrom(app, "ui/update-model-context", { content: [text("Leeks"), hidden] });
  await page.getByText("What the model gets").click();
  await button("Copy").click();
  await button("Copied").waitFor();
  expect(JSON.parse(await page.evaluate(() => navigator.clipboard.readText()))).toEqual(
    preview.host.thread.modelContext,
  );
  await button("Remove Leeks").click();
  await button("Remove Background context").click();
  await page.getByRole("region", { name: "Context" }).waitFor({ state: "detached" });
  expect(preview.host.thread.modelContext).toEqual([]);
});
