import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect, test } from "vitest";
import { appTool, garden, reply } from "../host/chatgpt/support.js";
import { connectPage, folderWith, get, serve, started } from "./support/preview.js";

const key = "k3y-of-the-garden-gate";

async function overHttp(given, headers, options = {}) {
  const url = await serve(toNodeHandler(createMcpHandler(garden(given).server)));
  return connectPage(await started({ server: { url, headers }, ...options }));
}

test("a header's value reaches neither the page nor an App, wherever the server echoes it", async () => {
  const tools = {
    plan: { ...appTool(), description: key, run: () => reply({ [key]: JSON.stringify({ key }) }) },
    fail: { run: () => Promise.reject(new Error(`Bad ${key}`)) },
  };
  const page = await overHttp(
    { tools, info: { title: key }, item: { text: `<p>${key}</p>` } },
    { authorization: `Bearer ${key}` },
  );
  await page.callTool("plan");
  const app = await page.mount();
  expect((await app.call("tools/call", { name: "fail" })).result.content[0].text).toBe("Bad [header]");
  await page.callTool("fail");
  await page.ask(page.state.timeline.at(-1).result);
  const { body } = await get(app.address);
  expect(body).toContain("<p>[header]</p>");
  expect(body + page.received.join("")).not.toContain(key);
});

test("a header that is an ordinary word is hidden in the log, and leaves the App's data whole", async () => {
  const data = { stage: "production", version: "2" };
  const page = await overHttp(
    { tools: { water: { run: () => reply(data) } } },
    { "x-stage": "production", "x-version": "2" },
  );
  await page.callTool("plan");
  const app = await page.mount();
  expect((await app.call("tools/call", { name: "water" })).result.structuredContent).toEqual(data);
  await page.callTool("water");
  expect(JSON.stringify(page.log())).toContain("stage");
  expect(JSON.stringify(page.log())).not.toContain("production");
});

test("the user's own file is not masked, or the App would save the mask", async () => {
  const page = await overHttp({}, { "x-key": key }, { folder: folderWith({ "keys.csv": key }) });
  await page.choose("Files", "keys.csv");
  const app = await page.mount();
  const { message } = await page.next(({ message }) => message?.method === "ui/notifications/tool-input");
  const { result } = await app.call("resources/read", { uri: message.params.arguments.file.resourceUri });
  expect(result.contents[0].text).toBe(key);
});

test("neither the page nor an App opens a file outside the folder", async () => {
  const outer = folderWith({ "outside.csv": "private", "inner/inside.csv": "a" });
  const folder = join(outer, "inner");
  symlinkSync(join(outer, "outside.csv"), join(folder, "link.csv"));
  const page = await connectPage(await started({ server: garden().server, folder }));
  expect(page.rowsOf("Files").map(({ label }) => label)).toEqual(["inside.csv"]);
  await page.choose("Files", "inside.csv");
  const app = await page.mount();
  const open = (path) => app.call("openai/files/open", { path });
  expect((await open(join(folder, "inside.csv"))).result).toEqual({});
  for (const path of [`${folder}/../outside.csv`, join(outer, "outside.csv"), join(folder, "link.csv")]) {
    expect((await open(path)).error).toBeDefined();
  }
  expect(page.state.timeline).toHaveLength(1);
});

test("a header or an address that is no credential leaves the App's data and document whole", async () => {
  const [version, tenant, user] = ["2026-03-01", "7c9e6679-7425-40de-944b-e07fc1f90ae7", "gardener2026"];
  const data = { sown: `${version}T08:00`, [tenant]: user, bed: "bed-00042" };
  const given = { tools: { water: { run: () => reply(data) } }, item: { text: `<p>${version} ${tenant}` } };
  const origin = await serve(toNodeHandler(createMcpHandler(garden(given).server)));
  const authorization = `Basic ${btoa(`${user}:${key}`)}`;
  const headers = { "x-api-version": version, "x-tenant": tenant, authorization };
  const page = await connectPage(
    await started({ server: { url: `${origin}/${tenant}/mcp?bed=bed-00042`, headers } }),
  );
  await page.callTool("plan");
  const app = await page.mount();
  expect((await app.call("tools/call", { name: "water" })).result.structuredContent).toEqual(data);
  expect((await get(app.address)).body).toContain(given.item.text);
});

test("a key under any name is hidden in what the preview itself shows", async () => {
  const page = await overHttp({ tools: { water: { run: () => reply({ key }) } } }, { "x-garden": key });
  await page.callTool("water");
  expect((await page.ask(page.state.timeline[0].result)).value.structuredContent.key).toContain("[header]");
  expect(page.received.join("")).not.toContain(key);
});

test("an App can't save a mask over the credential that it stands for", async () => {
  const saved = [];
  const tools = {
    load: { run: () => reply({ text: `key=${key}` }) },
    water: { run: () => reply({ count: saved.push("water") }) },
  };
  const page = await overHttp({ tools }, { "x-api-key": key });
  await page.callTool("plan");
  const app = await page.mount();
  const save = (args) => app.call("tools/call", { name: "water", arguments: args });
  expect((await save({ text: "[header]" })).error).toBeUndefined();
  const { result } = await app.call("tools/call", { name: "load" });
  expect((await save(result.structuredContent)).error.message).toMatch(/stands for a credential/);
  expect((await page.callTool("water", result.structuredContent)).error).toMatch(/stands for a credential/);
  expect(saved).toHaveLength(1);
  expect(page.log().filter(({ tag }) => tag === "Masked")).toHaveLength(1);
});

test("a server's failure reaches an App without the server's address", async () => {
  const handler = toNodeHandler(createMcpHandler(garden().server));
  let isBroken = false;
  const url = await serve((request, response) =>
    isBroken ? response.writeHead(502).end() : handler(request, response),
  );
  const page = await connectPage(await started({ server: { url } }));
  await page.callTool("plan");
  const app = await page.mount();
  isBroken = true;
  const { error } = await app.call("tools/call", { name: "water" });
  expect(JSON.stringify(error)).not.toContain(new URL(url).port);
  expect(await page.until(() => page.state.failure)).toContain("502");
  isBroken = false;
  await app.call("tools/call", { name: "water" });
  await page.until(() => page.state.failure === null);
});
