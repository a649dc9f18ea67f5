import { fakeClock } from "@extgen/host";
import { limits } from "@extgen/sdk/openwork";
import { expect } from "vitest";
import { bundleApp } from "../../examples/bundle-app.js";
import { createServer } from "../../examples/dashboard-widget/server.js";
import { serve } from "../dev/support/preview.js";
import { garden } from "../host/chatgpt/support.js";
import { eventually, openPreview, test } from "./support/browser.js";
import { callFrom, inApp, plainApp } from "./support/plain-app.js";

let bundled;
const html = () =>
  (bundled ??= bundleApp(new URL("../../examples/dashboard-widget/page.tsx", import.meta.url), "Water"));

async function openWidget(profile) {
  const tally = { glasses: 3, goal: 8 };
  const ui = await openPreview({ server: () => createServer(tally, html), profile });
  await ui.choose("Call as the model", "Water");
  await ui.app.getByText("3 of 8").waitFor();
  return { ...ui, tally, add: ui.button("Add a glass", ui.app) };
}

async function openPlain(body) {
  const served = garden({ item: { text: plainApp(body) } });
  const ui = await openPreview({ server: served.server, profile: "openwork-chat" });
  await ui.choose("Call as the model", "plan");
  await inApp(ui.app, () => {});
  return { ...ui, writes: () => served.argumentsOf("water").length };
}

test.for(["openwork-chat", "openwork-dashboard"])(
  "in %s a real click or key writes, and a scripted click doesn't",
  async (profile) => {
    const { app, add, tally, logged } = await openWidget(profile);
    await add.evaluate((button) => button.click());
    await app.getByRole("alert").waitFor();
    await logged("Approves nothing").waitFor();
    expect(tally.glasses).toBe(3);
    await add.click();
    await app.getByText("4 of 8").waitFor();
    await add.press("Enter");
    await app.getByText("5 of 8").waitFor();
    await add.press("Space");
    await app.getByText("6 of 8").waitFor();
  },
);

test("one click approves one call", async () => {
  const write = "call('tools/call', { name: 'water' })";
  const { button, app, writes } = await openPlain(
    `<button onclick="Promise.all([${write}, ${write}]).then(() => this.textContent = 'Done')">Twice</button>`,
  );
  await button("Twice", app).click();
  await button("Done", app).waitFor();
  expect(writes()).toBe(1);
});

test("a click that an App only claims, or one on the page, approves nothing", async () => {
  const { page, app, writes, logged } = await openPlain();
  await page.getByLabel("Filter the log").click();
  await inApp(app, () => parent.postMessage({ seal: "made up", signal: { type: "click" } }, "*"));
  expect(await callFrom(app, "tools/call", { name: "water" })).toHaveProperty("error");
  await logged(/^Refused/).waitFor();
  expect(writes()).toBe(0);
});

test("a tile is refreshed in place, loses its lease, runs again and is cached", async () => {
  const { page, app, add, tally, button, choose } = await openWidget("openwork-dashboard");
  tally.glasses = 7;
  await button("Refresh").click();
  await app.getByText("7 of 8").waitFor();
  await choose("Leases", "Skip 30 minutes");
  await page.getByText("lease expired", { exact: true }).waitFor();
  await add.click();
  await app.getByRole("alert").waitFor();
  expect(tally.glasses).toBe(7);
  await button("Run").click();
  await page.getByText("live", { exact: true }).waitFor();
  await add.click();
  await app.getByText("8 of 8").waitFor();
  await button("Cache").click();
  await page.getByText("read-only", { exact: true }).waitFor();
  await app.getByRole("status").waitFor();
  expect(await add.count()).toBe(0);
});

test("the frame keeps to OpenWork's heights, and has no forms or document.modelContext", async () => {
  const { page, app, button, logged } = await openPlain("<form><button>Go</button></form>");
  await inApp(app, () => post({ method: "ui/notifications/size-changed", params: { height: 5000 } }));
  await eventually(async () => (await page.locator("iframe").boundingBox()).height).toBe(limits.maxHeight);
  expect(await inApp(app, () => "modelContext" in document)).toBe(false);
  await button("Go", app).click();
  await logged("can't submit a form").waitFor();
});

test("running a tile launches it again in its place, and reloads no other", async () => {
  const { page, appIn, choose, button } = await openPreview({
    server: garden({ item: { text: plainApp() } }).server,
    profile: "openwork-dashboard",
  });
  const marks = () => Promise.all([0, 1, 2].map((nth) => inApp(appIn("plan", nth), () => window.mark)));
  for (const nth of [0, 1, 2]) {
    await choose("Call as the model", "plan");
    await inApp(appIn("plan", nth), (_, mark) => (window.mark = mark), nth);
  }
  for (const [nth, expected] of [
    [0, [undefined, 1, 2]],
    [1, [undefined, undefined, 2]],
  ]) {
    await button("Run").nth(nth).click();
    await eventually(() => marks().catch(() => [])).toEqual(expected);
  }
  expect(await page.locator(".problem").count()).toBe(0);
});

test("a refused call takes the green badge away, and stays a problem through any number of good calls", async () => {
  const { page, app, button, logged } = await openPreview({
    server: garden({ item: { text: plainApp() } }).server,
    profile: "openwork-chat",
    launch: { tool: "plan" },
  });
  const card = page.getByRole("article", { name: "plan" });
  await card.getByText("live", { exact: true }).waitFor();
  await callFrom(app, "tools/call", { name: "water" });
  await callFrom(app, "tools/call", { name: "water" });
  await card.getByText(/The call of "water" was refused.*click handler/).waitFor();
  expect(await card.locator(".badge").allTextContents()).toEqual(["1 problem"]);
  await inApp(app, () => Promise.all(Array.from({ length: 520 }, () => call("ping"))));
  await eventually(() => logged(/^Refused/).count()).toBe(0);
  await button("Problems 1").click();
  expect(await logged("").allTextContents()).toEqual([expect.stringMatching(/^Refusedwater.*2 times/)]);
  await button("Clear").click();
  await button("Problems 0").waitFor();
});

test("a lease that runs out by itself shows as expired", async () => {
  const clock = fakeClock();
  const { server } = garden({ item: { text: plainApp() } });
  const { page } = await openPreview({ server, clock, profile: "openwork-chat", launch: { tool: "plan" } });
  await page.getByText("live", { exact: true }).waitFor();
  clock.advance(limits.leaseMs);
  await page.getByText("lease expired", { exact: true }).waitFor();
});

test("an App that needs a WebSocket is told that OpenWork takes none", async () => {
  const origin = await serve((_, response) => response.end());
  const { page } = await openPlain(`<script>new WebSocket("${origin.replace("http", "ws")}")</script>`);
  const advice = await page.locator(".problem").textContent();
  expect(advice).toContain("OpenWork takes no ws://");
  expect(advice).not.toContain("Add ws");
});

test("a double click on Archive leaves one App, and doesn't press what comes under the pointer", async () => {
  const { page, app, button, preview } = await openPlain();
  await button("Archive").dblclick({ delay: 200 });
  await page.getByText("read-only", { exact: true }).waitFor();
  await inApp(app, () => {});
  expect(preview.host.views.map(({ id, surface }) => [id, surface])).toEqual([["view-2", "archived"]]);
});
