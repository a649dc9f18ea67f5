import { appToolMeta, checkFormAnswer, type FileInput, uiContents } from "@extgen/sdk/openai";
import {
  exactNumberField,
  extendServer,
  memorySettingsStore,
  openai,
  resourceField,
  resourceListField,
} from "@extgen/sdk/server";
import type { McpServer as OldServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { McpServer, ServerContext } from "@modelcontextprotocol/server";
import { expectTypeOf } from "vitest";
import { z } from "zod";

declare const server: McpServer;
declare const old: OldServer;
declare const ctx: ServerContext;
const ext = extendServer(server);
const done = { content: [] };
const ui = ext.registerUi({ uri: "ui://a/b", html: "" });
const csv = { type: "file", extensions: [".csv"] } as const;

// @ts-expect-error: no such platform
extendServer(server, { hosts: ["chatgpt-mac"] });
// @ts-expect-error: not a ui:// URI
ext.registerUi({ uri: "https://example.org", html: "" });
// @ts-expect-error: ChatGPT has no such mode
ext.registerUi({ uri: "ui://a/b", html: "", displayModes: { preferredDisplayMode: "pip" } });

ext.registerEntrypoint("a", { ui, entrypoints: [csv] }, (args) => {
  expectTypeOf(args).toEqualTypeOf<FileInput>();
  return done;
});
ext.registerEntrypoint("a", { ui, entrypoints: [csv, { type: "thread" }] }, (args) => {
  expectTypeOf(args).toEqualTypeOf<Partial<FileInput>>();
  return done;
});
ext.registerEntrypoint(
  "a",
  { ui, entrypoints: [{ type: "global" }], inputSchema: z.object({ page: z.number().default(1) }) },
  ({ page }) => {
    expectTypeOf(page).toEqualTypeOf<number>();
    return done;
  },
);
// @ts-expect-error: a global entrypoint gets no file
ext.registerEntrypoint("a", { ui, entrypoints: [{ type: "global" }] }, ({ file }) => ({ ...done, file }));
// @ts-expect-error: a file entrypoint needs extensions
ext.registerEntrypoint("a", { ui, entrypoints: [{ type: "file" }] }, () => done);
// @ts-expect-error: an entrypoint needs an app
ext.registerEntrypoint("a", { entrypoints: [csv] }, () => done);
const outputSchema = z.object({ n: z.number() });
ext.registerAppTool("a", { ui, outputSchema }, () => ({ structuredContent: { n: 1 } }));
// @ts-expect-error: the result doesn't fit the output schema
ext.registerAppTool("a", { ui, outputSchema }, () => ({ structuredContent: { n: "1" } }));

const store = memorySettingsStore();
const zone = { type: "string", title: "Zone", enum: ["north", "south"], default: "north" } as const;
const settings = ext.registerSettings({
  fields: {
    zone,
    days: { type: "integer", title: "Days", default: 3 },
    on: { type: "boolean", title: "On", default: true },
  },
  layout: [{ title: "All", items: ["zone", { tool: "reset" }] }],
  store: {
    load: () => undefined,
    save: (_caller, changes) => expectTypeOf(changes.days).toEqualTypeOf<number | undefined>(),
  },
});
expectTypeOf(await settings.get(ctx)).toEqualTypeOf<{ zone: "north" | "south"; days: number; on: boolean }>();
// @ts-expect-error: not one of the choices
await settings.update(ctx, { zone: "east" });
// @ts-expect-error: no such setting
ext.registerSettings({ fields: { zone }, layout: [{ title: "All", items: ["zones"] }], store });
// @ts-expect-error: the default is not one of the choices
ext.registerSettings({ fields: { zone: { ...zone, default: "east" } }, store });
// @ts-expect-error: every setting needs a default
ext.registerSettings({ fields: { on: { type: "boolean", title: "On" } }, store });
// @ts-expect-error: a keyword of another type
ext.registerSettings({ fields: { on: { type: "boolean", title: "On", default: true, maximum: 1 } }, store });

// @ts-expect-error: a mention needs a name
ext.registerMentions({ search: () => [{ uri: "a://b" }] });

const options = [{ uri: "a://b", name: "b" }];
const outcome = await ext.askForm(ctx, {
  message: "",
  fields: {
    size: {
      type: "string",
      oneOf: [
        { const: "s", title: "Small", description: "" },
        { const: "l", title: "Large" },
      ],
    },
    tags: { type: "array", items: { anyOf: [{ const: "new", title: "New" }] } },
    words: { type: "array", items: { type: "string", "x-openai-suggestions": [{ const: "a", title: "A" }] } },
    count: { type: "integer", minimum: 1 },
    price: exactNumberField({ decimals: 2 }),
    photo: resourceField({ options }),
    photos: resourceListField({ options, selection: "implicit" }),
  },
  required: ["size", "count"],
});
// @ts-expect-error: a declined form has no answers
expectTypeOf(outcome.content.size);
if (outcome.action === "accept") {
  expectTypeOf(outcome.content).toEqualTypeOf<{
    size: "s" | "l";
    count: number;
    tags?: "new"[];
    words?: string[];
    price?: string;
    photo?: string;
    photos?: string[];
  }>();
}
const optional = await ext.askForm(ctx, { message: "", fields: { on: { type: "boolean" } } });
expectTypeOf(optional.content).toEqualTypeOf<{ on?: boolean } | undefined>();
// @ts-expect-error: a required name that is no field
await ext.askForm(ctx, { message: "", fields: { a: { type: "string" } }, required: ["b"] });
// @ts-expect-error: a misspelt keyword
await ext.askForm(ctx, { message: "", fields: { a: { type: "string", patern: "a" } } });
// @ts-expect-error: forms are flat
await ext.askForm(ctx, { message: "", fields: { a: { type: "object" } } });
// @ts-expect-error: implicit selection has no default
resourceListField({ options, selection: "implicit", default: [] });
// @ts-expect-error: a single choice has no selection mode
resourceField({ options, selection: "explicit" });
checkFormAnswer({ type: "object", properties: { zone }, required: ["zone"] } as const, {});

// @ts-expect-error: the capability names two tools
openai.advertise.settingsCapability(server, { readTool: "r" });
// @ts-expect-error: a search returns items
openai.register.searchMentions(server, () => ({ results: [] }));
// @ts-expect-error: apps send this, not servers
expectTypeOf(openai.send.writeResource);
expectTypeOf(openai.read.openedFile(ctx.mcpReq)?.path).toEqualTypeOf<string | undefined>();

old.registerTool("a", { _meta: appToolMeta({ resourceUri: "ui://a/b", entrypoints: [csv] }) }, () => done);
old.registerResource("a", "ui://a/b", {}, () => ({ contents: [uiContents({ uri: "ui://a/b", html: "" })] }));
