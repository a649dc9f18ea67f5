import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect, onTestFinished } from "vitest";
import { WebSocketServer } from "ws";
import { packagePath } from "../../generator/package-root.js";
import { folderWith } from "../dev/support/preview.js";
import { garden } from "../host/chatgpt/support.js";
import { eventually, openPreview, test } from "./support/browser.js";
import { callFrom, inApp, plainApp } from "./support/plain-app.js";

const item = { text: plainApp() };

async function listening(handler) {
  const http = createServer(handler);
  onTestFinished(() => http.close().closeAllConnections());
  await once(http.listen(0, "127.0.0.1"), "listening");
  const { port } = http.address();
  return { http, port, origin: `http://127.0.0.1:${port}` };
}

test("a page tool runs in the App in front, and is listed once", async () => {
  const tool = `<script>document.modelContext.registerTool({
    name: "whose",
    description: "Names the file",
    execute: () => inbox.find(({ params }) => params?.arguments).params.arguments.file.name,
  })</script>`;
  const { server } = garden({ item: { text: plainApp(tool) } });
  const { page, preview, appIn, button, choose } = await openPreview({
    server,
    folder: folderWith({ "a.csv": "", "b.csv": "" }),
  });
  for (const name of ["a.csv", "b.csv"]) {
    await preview.host.openFile(name);
    await inApp(appIn(name), () => {});
  }
  await button("a.csv", page.getByRole("navigation", { name: "Tabs" })).click();
  await page.getByRole("article", { name: "a.csv" }).waitFor();
  await choose("Page tools", "whose");
  await page.getByText('whose returned "a.csv"').waitFor();
  expect(preview.host.violations).toEqual([]);
});

test("a new file is listed, and the active one of many tabs is in sight", async () => {
  const names = Array.from({ length: 7 }, (_, index) => `the-beds-of-the-year-${index}.csv`);
  const folder = folderWith(Object.fromEntries(names.map((name) => [name, ""])));
  const { page, preview, choose } = await openPreview({ server: garden().server, folder });
  for (const name of names) await preview.host.openFile(name);
  writeFileSync(join(folder, "new.csv"), "");
  await choose("Files", "new.csv");
  const tabs = page.getByRole("navigation", { name: "Tabs" });
  const [tab, strip] = [
    await tabs.locator("[aria-current=true]", { hasText: "new.csv" }).boundingBox(),
    await tabs.boundingBox(),
  ];
  expect(await tabs.evaluate(({ scrollWidth }) => scrollWidth)).toBeGreaterThan(strip.width);
  expect(tab.x + tab.width).toBeLessThanOrEqual(strip.x + strip.width + 1);
});

test("after a reload of the page an old result is marked, and can be fetched anew", async () => {
  const served = garden({ item });
  const { page, app, button, choose } = await openPreview({ server: served.server });
  const mark = page.getByText("the result of its launch at");
  await choose("Call as the model", "plan");
  await inApp(app, () => {});
  expect(await mark.count()).toBe(0);
  await page.reload();
  await mark.waitFor();
  await button("Call again").click();
  await mark.waitFor({ state: "detached" });
  expect([served.argumentsOf("plan").length, await page.locator("iframe").count()]).toEqual([2, 1]);
});

test.for(["standard", "chatgpt-web", "openwork-chat", "openwork-cached"])(
  "on %s, Reload App shows the server's new document without running the tool",
  async (profile) => {
    const document = { text: plainApp("Before") };
    const served = garden({ item: document });
    const { app, button } = await openPreview({ server: served.server, profile, launch: { tool: "plan" } });
    await inApp(app, () => {});
    document.text = plainApp("After");
    await button("Reload App").click();
    await app.locator("html[data-ready]", { hasText: "After" }).waitFor();
    expect(served.argumentsOf("plan")).toHaveLength(1);
  },
);

test("a command that is killed is announced with its signal, and its App goes on after a reconnection", async () => {
  const script = packagePath("node_modules/@modelcontextprotocol/server-basic-vanillajs/dist/index.js");
  const args = ["--import", "data:text/javascript,console.error(process.pid)", script, "--stdio"];
  let pid;
  const server = {
    command: process.execPath,
    args,
    onStderr: (text) => (pid = Number.parseInt(text) || pid),
  };
  const { page, button, logged } = await openPreview({
    server,
    protocol: "legacy",
    launch: { tool: "get-time" },
  });
  await page.locator("iframe").waitFor();
  process.kill(pid, "SIGKILL");
  await page.getByRole("alert").getByText("SIGKILL").waitFor();
  await logged("SIGKILL").first().waitFor();
  await button("Reconnect").click();
  await page.getByRole("alert").waitFor({ state: "detached" });
  expect(await page.locator("iframe").count()).toBe(1);
});

test("an HTTP server that stops is announced, and is connected again when it is back", async () => {
  const { http, port, origin } = await listening(toNodeHandler(createMcpHandler(garden({ item }).server)));
  const { page, app } = await openPreview({ server: { url: origin }, launch: { tool: "plan" } });
  await inApp(app, () => (window.mark = true));
  http.close().closeAllConnections();
  await page.getByRole("alert").waitFor();
  const failure = page.getByRole("article", { name: "plan" }).getByText("unreachable");
  await callFrom(app, "tools/call", { name: "water" });
  await failure.waitFor();
  http.listen(port, "127.0.0.1");
  await failure.waitFor({ state: "detached" });
  await page.getByRole("alert").waitFor({ state: "detached" });
  expect(await callFrom(app, "tools/call", { name: "water" })).toHaveProperty("result");
  expect(await inApp(app, () => window.mark)).toBe(true);
});

test.for(["standard", "chatgpt-desktop", "openwork-chat"])(
  "on %s an App runs from a development server, and keeps its state when the server is connected anew",
  async (profile) => {
    const { http, origin } = await listening((_, response) => {
      response.writeHead(200, { "content-type": "text/javascript", "access-control-allow-origin": "*" });
      response.end(`new WebSocket("${origin.replace("http", "ws")}").onopen = () => (window.hot = true)`);
    });
    const sockets = new WebSocketServer({ server: http });
    onTestFinished(() => sockets.close());
    const development = {
      origin,
      html: () => plainApp(`<script type="module" src="${origin}/main.js"></script>`),
    };
    const tools = {};
    const server = () => garden({ tools }).server();
    const { app, preview, button } = await openPreview({
      server,
      profile,
      development,
      launch: { tool: "plan" },
    });
    await eventually(() => inApp(app, () => window.hot)).toBe(true);
    await inApp(app, () => (window.mark = true));
    tools.weed = { _meta: { ui: { resourceUri: "ui://garden/app.html" } } };
    await preview.reconnect();
    await button("weed").waitFor();
    expect(await inApp(app, () => window.mark)).toBe(true);
    expect(preview.host.views[0].allowsConnection(origin)).toBe(false);
    await button("Problems 0").waitFor();
  },
);
