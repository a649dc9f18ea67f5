import { memoryFiles } from "@extgen/host";
import { extendApp } from "@extgen/sdk/app";
import { extendServer, memorySettingsStore, openedFile } from "@extgen/sdk/server";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { expect, test } from "vitest";
import { listen } from "../../support/listen.js";
import { connectApp, newApp, startHost } from "../support/harness.js";
import { eras, reply } from "./support.js";

function server() {
  const mcp = new McpServer({ name: "garden", version: "1.0.0" });
  const ext = extendServer(mcp);
  const ui = ext.registerUi({ uri: "ui://garden/app.html", html: "<!doctype html>" });
  ext.registerEntrypoint("viewer", { ui, entrypoints: [{ type: "file", extensions: [".csv"] }] }, () =>
    reply({}),
  );
  ext.registerSettings({
    fields: { frost: { type: "boolean", title: "Frost", default: false } },
    store: memorySettingsStore(),
  });
  ext.registerMentions({ search: (name) => [{ uri: "garden://beds/north", name }] });
  mcp.registerTool("where", {}, async (ctx) => reply({ path: (await openedFile(ctx))?.path }));
  mcp.registerTool("order", {}, async (ctx) => {
    const fields = { crop: { type: "string", pattern: "^[a-z]+$" }, rows: { type: "integer" } };
    return reply((await ext.askForm(ctx, { message: "What?", fields, required: ["rows"] })).content);
  });
  return mcp;
}

test.each(eras)("an App and a server made with the SDK break no rule (%s)", async (protocol) => {
  const files = memoryFiles({ "a.csv": "leek" });
  const onForm = (form) => form.submit({ crop: "kale", rows: 2 });
  const host = startHost("chatgpt-desktop", server, { protocol, files, onForm });
  const app = newApp();
  const { openai } = extendApp(app);
  const view = await host.openFile("a.csv");
  await app.connect(view.transport);
  await (await openai.file.ready()).update((current) => `${current.text()},kale`);
  const updateId = await openai.setContext("Two crops");
  await openai.draft("Sow them");
  await (await host.openSettings()).change({ frost: true });
  await host.mention("north");

  const call = async (name) => (await app.callServerTool({ name })).structuredContent;
  expect([await call("where"), await call("order")]).toEqual([
    { path: "/workspace/a.csv" },
    { crop: "kale", rows: 2 },
  ]);
  expect([await host.readFile("a.csv"), openai.modelContext.get().updateId]).toEqual(["leek,kale", updateId]);
  expect(host.thread.draft.map(({ label }) => label)).toEqual(["Sow them", "north"]);
  expect([host.settings.values, host.violations]).toEqual([{ frost: true }, []]);
});

test.each(eras)("a server stops asking a host whose answers are invalid (%s)", async (protocol) => {
  let asked = 0;
  const onForm = (form) => form.reply({ action: "accept", content: { rows: String(++asked) } });
  const host = startHost("chatgpt-desktop", server, { protocol, onForm });
  expect((await host.callTool("order")).isError).toBe(true);
  expect(asked).toBeLessThan(10);
});

test("a registered server over HTTP gets a person's answer to its App's form", async () => {
  const { url } = await listen(toNodeHandler(createMcpHandler(server)));
  const host = startHost(
    "chatgpt-desktop",
    { url },
    { registered: true, files: memoryFiles({ "a.csv": "" }) },
  );
  const { call } = await connectApp(await host.openFile("a.csv"));
  const ordered = call("order");
  (await host.nextForm()).submit({ rows: 3 });
  expect([(await ordered).structuredContent, host.violations]).toEqual([{ rows: 3 }, []]);
});
