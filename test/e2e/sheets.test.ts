import { extendServer, memorySettingsStore } from "@extgen/sdk/server";
import { expect } from "vitest";
import { formOf, requestFor } from "../host/chatgpt/form-support.js";
import { garden, reply } from "../host/chatgpt/support.js";
import { anything } from "../host/support/harness.js";
import { eventually, openPreview, test } from "./support/browser.js";
import { inApp, plainApp } from "./support/plain-app.js";

async function openSettings(store) {
  let settings;
  function setup(mcp) {
    settings = extendServer(mcp).registerSettings({
      fields: { owner: { type: "string", title: "Owner", default: "Ann" } },
      store,
      layout: [{ title: "Care", items: ["owner", { tool: "reset" }, { tool: "plan" }] }],
    });
  }
  const reset = { run: async (_, context) => reply(await settings.update(context, { owner: "Nobody" })) };
  const ui = await openPreview({
    server: garden({ item: { text: plainApp() }, tools: { reset }, setup }).server,
  });
  await ui.choose("Plugin", "Settings");
  return { ...ui, owner: ui.page.getByLabel("Owner") };
}

test("a setting whose save fails after its sheet has closed leaves a notice", async () => {
  const store = { load: async () => undefined, save: () => Promise.reject(new Error("The disk is full")) };
  const { page, owner } = await openSettings(store);
  await owner.fill("Bo");
  await page.keyboard.press("Escape");
  await page.getByRole("alert").getByText("Owner was not saved.").waitFor();
});

test("a button that changes the settings shows the new values", async () => {
  const { owner, button } = await openSettings(memorySettingsStore());
  await button("Run reset").click();
  await eventually(() => owner.inputValue()).toBe("Nobody");
});

test("Escape closes the top dialog alone, wherever the focus is", async () => {
  const { page, app, button, dialog } = await openSettings(memorySettingsStore());
  await button("Open plan").click();
  await inApp(app, () => {});
  await app.getByRole("heading").click();
  await page.keyboard.press("Escape");
  await dialog("plan").waitFor({ state: "detached" });
  await page.getByRole("heading", { name: "garden", exact: true }).click();
  expect(await dialog("Settings").count()).toBe(1);
  await page.keyboard.press("Escape");
  await dialog("Settings").waitFor({ state: "detached" });
});

test("a double click on Submit doesn't answer the next form", async () => {
  const answers = [];
  const request = requestFor("legacy", formOf({ sure: { type: "boolean" } }));
  async function run(_, { mcpReq }) {
    for (let round = 0; round < 2; round++) answers.push((await mcpReq.send(request, anything)).action);
  }
  const twice = { run: (...given) => run(...given).then(() => reply({})) };
  const { choose, button } = await openPreview({
    server: garden({ tools: { twice } }).server,
    protocol: "legacy",
  });
  await choose("Call as the model", "twice");
  await button("Submit").dblclick({ delay: 200 });
  await button("Decline").click();
  await eventually(() => answers).toEqual(["accept", "decline"]);
});
