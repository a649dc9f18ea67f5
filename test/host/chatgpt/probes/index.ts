import {
  buildDeepLink,
  type ContentBlock,
  type ExtensionName,
  type FormField,
  imageBlock,
  operations,
  type Platform,
  type ResourceInput,
  slots,
  textBlock,
} from "@extgen/sdk/openai";
import { readSlot, valueAt, withSlot } from "@extgen/sdk/internal";
import { connect, type Probe, probe, type Trial } from "./trial.js";

const link: ContentBlock = { type: "resource_link", uri: "probe://item", name: "item" };

const attaches =
  (block: ContentBlock, shows: "title" | "thumbnail"): Trial =>
  async (host) => {
    const { request } = await connect(await host.launch("show"));
    await request(operations.updateModelContext.method, { content: [block] });
    return host.thread.attachments[0]?.[shows] !== undefined;
  };

const sends =
  (block: ContentBlock): Trial =>
  async (host) => {
    const { request } = await connect(await host.launch("show"));
    const message = withSlot(slots.messageOptions, { role: "user", content: [block] }, { send: true });
    await request(operations.sendMessage.method, message);
    return host.thread.messages.length === 1;
  };

const picker = (input: Pick<ResourceInput, "userOptions">): FormField => ({
  type: "string",
  "x-openai-input": { type: "resource", options: [], ...input },
});

const asks =
  (asker: "model" | "app", field: FormField): Trial =>
  async (host) => {
    const args = { form: { type: "object", properties: { field } } };
    const { app } = await connect(await host.launch("show"));
    const result = await (asker === "app"
      ? app.callServerTool({ name: "ask", arguments: args })
      : host.callTool("ask", args));
    return valueAt(result.structuredContent, ["answer", "action"]) === "accept";
  };

/** For the generated tests of the support table: each uses its extension as an App, a server and a user would. */
export const probes: Partial<Record<ExtensionName, Probe<Platform>>> = {
  globalEntrypoint: probe(async (host) => (await host.openEntrypoint("show", "global")).origin === "global"),
  threadEntrypoint: probe(async (host) => (await host.openEntrypoint("show", "thread")).origin === "thread"),
  deepLinks: probe(async (host) => {
    const address = buildDeepLink({ pluginId: "probe", toolName: "show", path: "/page" }, "web");
    const { app } = await connect(await host.openLink(address));
    return readSlot(slots.deepLink, app.getHostContext())?.url === "/page";
  }),
  fileEntrypoint: probe(async (host) => {
    const { result } = await host.openFile("note.txt");
    return valueAt(result.structuredContent, ["file", "name"]) === "note.txt";
  }),
  fileResources: probe(async (host) => {
    // With no file entrypoint there is nothing to write, but the host still tells whether it has the method.
    const opened = await host.openFile("note.txt").catch(() => host.launch("show"));
    const { app, request } = await connect(opened);
    const uri = opened.file?.uri ?? "probe://item";
    const write = () => request(operations.writeResource.method, { uri, text: "second" });
    if (!opened.file) {
      await write().catch(() => {});
      return host.refusals.at(-1)?.code === "write-refused";
    }
    await app.readServerResource({ uri });
    await write();
    return (await host.readFile("note.txt")) === "second";
  }),
  fileOpening: probe(async (host) => {
    const { view, request } = await connect(await host.launch("show"));
    await request(operations.openFile.method, { path: await host.files.locate("note.txt") });
    return view.requestedFiles.length === 1;
  }),
  displayModes: probe(async (host) => {
    const { app } = await connect(await host.launch("show"));
    return app.getHostContext()?.displayMode === "fullscreen";
  }),
  onboarding: probe(async (host) => (await host.onboard()).messages[0]?.skill?.text === "Set up."),
  settings: probe(async (host) => {
    await (await host.openSettings()).change({ dark: true });
    return (await host.openSettings()).values.dark === true;
  }),
  modelContext: probe(
    attaches(textBlock("text", { title: "Title" }), "title"),
    attaches(imageBlock("AAAA", "image/png", { title: "Title" }), "title"),
    attaches(textBlock("text", { thumbnail: "data:image/png;base64,AAAA" }), "thumbnail"),
  ),
  webMcp: probe(async (host) => {
    const view = await host.launch("show");
    await view.setDisplayMode("fullscreen");
    view.documentModelContext?.registerTool({ name: "ping", description: "Answers.", execute: () => "pong" });
    return (await host.callPageTool("ping")) === "pong";
  }),
  mentions: probe(async (host) => (await host.mention("item")).name === host.thread.draft[0]?.label),
  messages: probe(sends(textBlock("text")), sends(link)),
  forms: probe(
    asks("app", picker({})),
    asks("model", picker({ userOptions: { kind: "directory" } })),
    asks("app", picker({ userOptions: {} })),
  ),
};
