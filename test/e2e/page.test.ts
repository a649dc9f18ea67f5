import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { extendServer, memorySettingsStore } from "@extgen/sdk/server";
import { expect } from "vitest";
import { folderWith } from "../dev/support/preview.js";
import { garden } from "../host/chatgpt/support.js";
import { eventually, openPreview, test } from "./support/browser.js";
import { callFrom, inApp, plainApp } from "./support/plain-app.js";

const item = { text: plainApp() };

test("a write with a stale tag is answered with a conflict, and the log shows it", async () => {
  const folder = folderWith({ "beds.csv": "first" });
  const { app, choose, logged } = await openPreview({ server: garden({ item }).server, folder });
  await choose("Files", "beds.csv");
  const uri = await inApp(
    app,
    () => inbox.find(({ params }) => params?.arguments).params.arguments.file.resourceUri,
  );
  const { result } = await callFrom(app, "resources/read", { uri });
  writeFileSync(join(folder, "beds.csv"), "theirs");
  const ifMatch = result.contents[0]._meta["openai/resource"].etag;
  await callFrom(app, "openai/resources/write", { uri, text: "mine", ifMatch });
  await logged("result: conflict").waitFor();
  expect(readFileSync(join(folder, "beds.csv"), "utf8")).toBe("theirs");
});

test("a button in the settings shows its result, or opens its App above them", async () => {
  const setup = (mcp) =>
    extendServer(mcp).registerSettings({
      fields: { shade: { type: "boolean", title: "Shade", default: false } },
      store: memorySettingsStore(),
      layout: [{ title: "Care", items: [{ tool: "water" }, { tool: "plan" }] }],
    });
  const tools = { water: { run: () => ({ content: [{ type: "text", text: "Watered" }] }) } };
  const { app, choose, button, dialog } = await openPreview({
    server: garden({ item, tools, setup }).server,
  });
  await choose("Plugin", "Settings");
  await button("Run water").click();
  await dialog("Settings").getByText("Watered").waitFor();
  await button("Open plan").click();
  expect(await inApp(app, () => inbox[0].result.hostContext.displayMode)).toBe("inline");
  await button("Close", dialog("plan")).click();
  await eventually(() => button("Open plan").evaluate((element) => element.matches(":focus"))).toBe(true);
});

test("each host offers only what it has", async () => {
  const { page, switchTo } = await openPreview({ server: garden().server });
  const sections = () =>
    page.getByRole("navigation", { name: "Sidebar" }).getByRole("heading").allTextContents();
  await eventually(sections).toEqual(["Apps", "Threads", "Files", "Call as the model"]);
  await switchTo("chatgpt-ios");
  await eventually(sections).toEqual(["Apps", "Threads", "Call as the model"]);
  await switchTo("openwork-archived");
  await eventually(sections).toEqual(["Call as the model"]);
});

test("a tool that the server adds appears", async () => {
  const servers = [];
  const { server } = garden({ setup: (mcp) => servers.push(mcp) });
  const { page, button } = await openPreview({ server, protocol: "legacy" });
  await button("water").waitFor();
  servers.at(-1).registerTool("weed", {}, () => ({ content: [{ type: "text", text: "Weeded" }] }));
  await button("weed").click();
  expect(await page.locator(".call pre").textContent()).toBe("Weeded");
});

test("a server that fails on a restart is named, and can be tried again", async () => {
  let isBroken = false;
  function setup() {
    if (isBroken) throw new Error("A typo in the server");
  }
  const { page, button } = await openPreview({ server: garden({ setup }).server });
  isBroken = true;
  await button("Restart the host and the connection").click();
  await page.getByRole("main").getByText("A typo in the server").waitFor();
  isBroken = false;
  await button("Try again").click();
  await eventually(() => button("Call plan").count()).toBe(1);
});

test("a server that stops is announced, and can be restarted", async () => {
  const servers = [];
  const { server } = garden({ setup: (mcp) => servers.push(mcp) });
  const { page, button } = await openPreview({ server, protocol: "legacy" });
  await button("water").waitFor();
  await servers.at(-1).close();
  await button("Reconnect", page.getByRole("alert")).click();
  await page.getByRole("alert").waitFor({ state: "detached" });
  await button("water").click();
  await page.locator(".call pre", { hasText: "water" }).waitFor();
});

test("the log shows what an App logs and why a tool failed, and arrow keys move in it", async () => {
  const tools = { water: { run: () => Promise.reject(new Error("No hose")) } };
  const { page, app, choose, logged } = await openPreview({ server: garden({ item, tools }).server });
  await choose("Call as the model", "plan");
  await inApp(app, () => post({ method: "notifications/message", params: { level: "error", data: "Dry" } }));
  await callFrom(app, "tools/call", { name: "water" });
  await page.getByRole("button", { name: "Problems 2" }).click();
  await page.getByRole("button", { name: "Clear" }).press("Tab");
  const focused = () => logged("").and(page.locator(":focus")).textContent();
  expect(await focused()).toMatch(/^server → host.*isError: No hose$/);
  await page.keyboard.press("Home");
  expect(await focused()).toContain("error: Dry");
  await page.keyboard.press("ArrowDown");
  expect(await focused()).toContain("server → host");
});

test("the log follows new lines, across a resize, until one is opened", async () => {
  const { page, app, choose, logged } = await openPreview({ server: garden({ item }).server });
  const distanceToEnd = () =>
    page.locator(".lines").evaluate((list) => list.scrollHeight - list.scrollTop - list.clientHeight);
  async function chatter(name) {
    for (let call = 0; call < 6; call++) await callFrom(app, "tools/call", { name: "water" });
    await callFrom(app, "tools/call", { name });
    await logged(name).first().waitFor();
  }
  await choose("Call as the model", "plan");
  await chatter("first");
  await page.setViewportSize({ width: 800, height: 700 });
  await chatter("second");
  await eventually(distanceToEnd).toBeLessThan(2);
  await logged("").last().click();
  await chatter("third");
  expect(await distanceToEnd()).toBeGreaterThan(200);
});
