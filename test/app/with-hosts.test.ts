import { memoryFiles, profiles } from "@extgen/host";
import { connectApp, fileDraft } from "@extgen/sdk/app";
import { extendServer } from "@extgen/sdk/server";
import { McpServer } from "@modelcontextprotocol/server";
import { expect, it, vi } from "vitest";
import { startHost } from "../host/support/harness.js";
import { info } from "./harness.js";

function server() {
  const mcp = new McpServer({ name: "garden", version: "1.0.0" });
  const ext = extendServer(mcp);
  const ui = ext.registerUi({ uri: "ui://garden/app.html", html: "<!doctype html>" });
  const reply = () => ({ content: [], structuredContent: { beds: 2 } });
  mcp.registerTool(
    "show",
    { _meta: { ui: { resourceUri: ui.uri } }, annotations: { readOnlyHint: true } },
    reply,
  );
  ext.registerEntrypoint("edit", { ui, entrypoints: [{ type: "file", extensions: [".txt"] }] }, reply);
  return mcp;
}

const open = async (view) => connectApp({ ...info, transport: (await view).transport });

it.each([...profiles])("runs one App on %s, and breaks no rule", async (profile) => {
  const host = startHost(profile, server);
  const ext = await open(host.launch("show"));
  expect(await ext.toolOutput.ready()).toEqual({ beds: 2 });
  expect(ext.hostContext.get().theme).toBeDefined();
  if (ext.supports("serverTools"))
    expect((await ext.callTool("show")).structuredContent).toEqual({ beds: 2 });
  if (ext.supports("modelContext")) await ext.openai.setContext("Two beds");
  if (ext.supports("messages")) await ext.openai.send("What goes in them?");
  expect(ext.supports("modelContext")).toBe(!profile.startsWith("openwork"));
  expect(host.violations.filter(({ party }) => party === "app")).toEqual([]);
});

it("tells a removal on ChatGPT from a fresh view, and from the App's own clearing", async () => {
  const host = startHost("chatgpt-desktop", server);
  const { openai } = await open(host.launch("show"));
  const removals = [];
  openai.onContextRemoved((remaining) => removals.push(remaining));
  expect(openai.modelContext.get()).toBeUndefined();
  await openai.setContext(["a", "b"]);
  await openai.clearContext();
  await openai.setContext("c");
  await host.thread.clearContext();
  await vi.waitFor(() => expect([removals, openai.modelContext.get()]).toEqual([[null], null]));
});

it("settles a conflict between two views of one file", async () => {
  const host = startHost("chatgpt-desktop", server, { files: memoryFiles({ "a.txt": "leek" }) });
  const drafts = [];
  for (const text of ["kale", "chard"]) {
    host.newThread();
    const draft = fileDraft(await (await open(host.openFile("a.txt"))).openai.file.ready());
    await draft.settled();
    draft.edit(text);
    drafts.push(draft);
  }
  expect([await drafts[0].save(), await drafts[1].save(), await drafts[1].keepMine()]).toEqual([
    true,
    false,
    true,
  ]);
  await vi.waitFor(() => expect(drafts[0].get()).toMatchObject({ text: "chard", dirty: false }));
  expect(drafts[1].get().setAside).toEqual([{ text: "kale", from: "theirs" }]);
});
