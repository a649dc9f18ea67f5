import { describe, expect, test } from "vitest";
import { z } from "zod";
import { failure, newApp, rulesOf } from "../support/harness.js";
import { appTool, appUri, eras, launch, mount, start, text, violationsOf } from "./support.js";

const icon = (name) => ({ src: `https://garden.example/${name}.png` });
const listed = async (host, tool) => (await host.entrypoints()).filter((entry) => entry.tool === tool);

describe.each(eras)("on a %s connection", (protocol) => {
  test("a tool is offered once for each kind of entrypoint that it declares", async () => {
    const all = appTool(
      { type: "global" },
      { type: "thread" },
      { type: "file", extensions: [".a"] },
      { type: "global" },
      { type: "file", extensions: [".b"] },
    );
    const { host } = start({ tools: { all } }, { protocol });
    expect(await listed(host, "all")).toMatchObject([
      { type: "global" },
      { type: "thread" },
      { type: "file", extensions: [".a", ".b"] },
    ]);
    expect(await listed(host, "plan")).toEqual([]);
    expect((await host.connect()).era).toBe(protocol);
  });

  test("visibility binds the model and the App, but not an entrypoint", async () => {
    const { _meta } = appTool({ type: "global" });
    const hidden = { _meta: { ..._meta, ui: { resourceUri: appUri, visibility: [] } } };
    const { host } = start({ tools: { hidden } }, { protocol });
    expect((await failure(host.launch("hidden"))).code).toBe("tool-not-visible");
    expect((await failure(host.openEntrypoint("plan"))).code).toBe("no-entrypoint");
    const { view, call } = await mount(await host.openEntrypoint("hidden"));
    expect(view.result.structuredContent).toEqual({ ran: "hidden" });
    expect((await failure(call("hidden"))).message).toContain("not visible");
  });

  test.each([
    ["tool", [icon("tool")], { tool: [icon("tool")], server: [icon("server")], registered: true }],
    ["server", [icon("server")], { server: [icon("server")] }],
    ["logo", [icon("logo")], { server: [icon("server")], registered: true }],
    ["fallback", [], { tool: [] }],
  ])("the icon may come from the %s", async (iconSource, icons, { tool, server, registered }) => {
    const { host } = start(
      { tools: { shed: { ...appTool({ type: "global" }), icons: tool } }, info: { icons: server } },
      { protocol, registered, plugin: { logo: icon("logo") } },
    );
    expect(await listed(host, "shed")).toMatchObject([{ iconSource, icons }]);
  });

  test.each([
    ["First", { title: "First", annotations: { title: "Second" } }],
    ["Second", { annotations: { title: "Second" } }],
    ["shed", {}],
  ])("the title is %s", async (title, config) => {
    const { host } = start({ tools: { shed: { ...appTool({ type: "thread" }), ...config } } }, { protocol });
    expect(await listed(host, "shed")).toMatchObject([{ title }]);
  });

  test("a global entrypoint opens fullscreen with no arguments, once", async () => {
    const { host, argumentsOf } = start({}, { protocol });
    const [view, again] = await Promise.all([host.openEntrypoint("library"), host.openEntrypoint("library")]);
    const { app, events } = await mount(view);
    expect(again).toBe(view);
    expect(argumentsOf("library")).toEqual([{}]);
    expect(events[0]).toEqual(["input", {}]);
    expect(app.getHostContext().displayMode).toBe("fullscreen");
    expect(host.violations).toEqual([]);
  });

  test("each thread has an instance of its own of a thread entrypoint", async () => {
    const { host, argumentsOf } = start({}, { protocol });
    const first = await mount(await host.openEntrypoint("tray"));
    const other = host.newThread();
    const second = await mount(await host.openEntrypoint("tray"));
    await first.app.updateModelContext({ content: [text("leeks")] });
    expect([second.view.thread, second.view.attachedContext, other.attachments]).toEqual([other, null, []]);
    host.switchThread(first.view.thread);
    expect(await host.openEntrypoint("tray")).toBe(first.view);
    expect(argumentsOf("tray")).toEqual([{}, {}]);
  });
});

test.each([
  ["desktop", 2],
  ["web", 1],
])("on %s a global App's requests go to one of %d threads", async (platform, count) => {
  const { host } = start({}, { platform });
  const { app, view } = await mount(await host.openEntrypoint("library"));
  expect(host.threads).toHaveLength(count);
  const elsewhere = host.newThread();
  await app.updateModelContext({ content: [text("leeks")] });
  await app.sendMessage({ role: "user", content: [text("Sow them")] });
  expect(view.thread).toBe(host.threads[count - 1]);
  expect([view.thread.attachments.length, view.thread.messages.length]).toEqual([1, 1]);
  expect([elsewhere.attachments, elsewhere.messages]).toEqual([[], []]);
});

test("off desktop, a global App takes its context to the thread that it is opened from", async () => {
  const { host } = start({}, { platform: "ios" });
  const { app } = await mount(await host.openEntrypoint("library"));
  await app.updateModelContext({ content: [text("leeks")] });
  host.newThread();
  await host.openEntrypoint("library");
  expect(host.threads.map(({ attachments }) => attachments.length)).toEqual([0, 1]);
});

test("what is wrong with one entrypoint is recorded, and the others are offered", async () => {
  const { host } = start({
    tools: {
      mixed: appTool({ type: "settings" }, 7, { type: "file", extensions: ["csv"] }, { type: "thread" }),
      bare: { _meta: { "openai/ui": { entrypoints: [{ type: "global" }] } } },
      picky: { ...appTool({ type: "global" }), inputSchema: z.object({ bed: z.string() }) },
    },
  });
  expect((await listed(host, "mixed")).map(({ type }) => type)).toEqual(["thread"]);
  expect(await listed(host, "bare")).toEqual([]);
  expect(violationsOf(host)).toEqual([
    "server warning unknown-variant",
    "server error valid-payload",
    "server error file-extension-form",
    "server error entrypoint-needs-app",
    "server error entrypoint-arguments",
  ]);
  expect((await host.openEntrypoint("picky")).result.isError).toBe(true);
});

describe("display modes", () => {
  const declaring = (modes) => ({ item: { _meta: { "openai/ui": modes } } });
  const both = ["inline", "fullscreen"];

  test.each([
    [undefined, "inline", both],
    [{}, "fullscreen", both],
    [{ preferredDisplayMode: "inline" }, "inline", both],
    [{ availableDisplayModes: both }, "fullscreen", both],
    [{ availableDisplayModes: both, preferredDisplayMode: "inline" }, "inline", both],
    [{ availableDisplayModes: ["inline"], preferredDisplayMode: "fullscreen" }, "inline", ["inline"]],
    [{ availableDisplayModes: ["fullscreen"] }, "fullscreen", ["fullscreen"]],
    [{ availableDisplayModes: [] }, "inline", ["inline"]],
    ["fullscreen", "inline", both],
  ])("%j opens %s, before the App has started", async (modes, displayMode, availableDisplayModes) => {
    const view = await start(declaring(modes)).host.launch("plan");
    expect(view.displayMode).toBe(displayMode);
    expect((await mount(view)).app.getHostContext()).toMatchObject({ displayMode, availableDisplayModes });
  });

  test("pip is skipped in a resource and refused on request", async () => {
    const { host, app } = await launch(
      declaring({ availableDisplayModes: ["pip", ...both], preferredDisplayMode: "pip" }),
    );
    expect(app.getHostContext()).toMatchObject({ displayMode: "fullscreen", availableDisplayModes: both });
    expect(await app.requestDisplayMode({ mode: "inline" })).toEqual({ mode: "inline" });
    expect(await app.requestDisplayMode({ mode: "pip" })).toEqual({ mode: "inline" });
    expect(new Set(violationsOf(host))).toEqual(
      new Set(["server warning display-modes-known", "app warning display-modes-known"]),
    );
  });

  test.each(["library", "tray"])("the entrypoint %s is fullscreen whatever it prefers", async (tool) => {
    const { host } = start(declaring({ availableDisplayModes: ["inline"] }));
    const { app } = await mount(await host.openEntrypoint(tool));
    expect(await app.requestDisplayMode({ mode: "inline" })).toEqual({ mode: "fullscreen" });
  });

  test("the user can't expand an App that declared only inline when it started", async () => {
    const { host } = start();
    const { view } = await mount(await host.launch("plan"), newApp({ availableDisplayModes: ["inline"] }));
    expect((await failure(view.setDisplayMode("fullscreen"))).code).toBe("unsupported");
    expect([view.displayMode, rulesOf(host)]).toEqual(["inline", []]);
  });
});

test("a CSP on the listed resource alone allows no connection", async () => {
  const csp = { ui: { csp: { connectDomains: ["https://api.garden.example"] } } };
  const uri = "ui://garden/listed.html";
  const { host } = start({
    item: { _meta: csp },
    tools: { listed: { _meta: { ui: { resourceUri: uri } } } },
    setup: (mcp) =>
      mcp.registerResource("listed", uri, { _meta: csp }, () => ({ contents: [{ uri, text: "<p>" }] })),
  });
  const views = [await host.launch("listed"), await host.launch("plan")];
  expect(views.map((view) => view.allowsConnection("https://api.garden.example/x"))).toEqual([false, true]);
});
