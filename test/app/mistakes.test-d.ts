import { connectApp, extendApp, imageBlock, labelled, textBlock } from "@extgen/sdk/app";
import { buildDeepLink } from "@extgen/sdk/openai";
import { useCallTool, useToolOutput } from "@extgen/sdk/react";
import { InMemoryTransport } from "@modelcontextprotocol/client";
import type { App } from "@modelcontextprotocol/ext-apps";
import { expectTypeOf } from "vitest";
import { z } from "zod";

declare const app: App;
const ext = extendApp(app, { input: z.object({ id: z.string() }), output: z.object({ total: z.number() }) });
const { openai } = ext;
const file = await openai.file.ready();

expectTypeOf(ext.toolInput.get()).toEqualTypeOf<{ id: string } | undefined>();
expectTypeOf(await ext.toolOutput.ready()).toEqualTypeOf<{ total: number }>();
const counted = await ext.callTool("count", {}, { output: z.object({ n: z.number() }) });
expectTypeOf(counted.structuredContent).toEqualTypeOf<{ n: number }>();
expectTypeOf(extendApp(app).toolInput.get()).toEqualTypeOf<Record<string, unknown> | undefined>();
await app.sendMessage({ role: "user", content: [textBlock("Blocks fit the official types")] });

// @ts-expect-error not an App
extendApp({});
// @ts-expect-error no such feature
ext.supports("mesages");
// @ts-expect-error the context may have been cleared
openai.modelContext.subscribe((context) => context.updateId);

// @ts-expect-error a write states its ETag, or that it overwrites
await file.write("a");
// @ts-expect-error and not both
await file.write("a", { ifMatch: "v1", overwrite: true });
// @ts-expect-error a write that is too large has no ETag
expectTypeOf((await file.write("a", { ifMatch: "v1" })).etag);
// @ts-expect-error text or blob, never both
await openai.writeResource({ uri: "a:b", text: "a", blob: "YQ==" });
// @ts-expect-error no such representation
await file.read({ representation: "bytes" });
// @ts-expect-error an update returns the new contents
await file.update(() => {});
// @ts-expect-error the path is required
await openai.openFile();

// @ts-expect-error audio is not supported
await openai.send({ type: "audio", data: "", mimeType: "audio/wav" });
// @ts-expect-error no such target
await openai.draft("a", { target: "old" });
// @ts-expect-error an app speaks only as the user
await openai.sendMessage({ role: "assistant", content: [] });
// @ts-expect-error only text has a thumbnail
imageBlock("", "image/png", { thumbnail: "https://example.com/a.png" });
// @ts-expect-error a link has no title label
labelled({ type: "resource_link", uri: "a:b", name: "b" }, { title: "B" });
// @ts-expect-error forms are the server's to ask for
expectTypeOf(openai.createElicitation);

await openai.registerTool({
  name: "zoom",
  description: "Zooms the view",
  input: z.object({ factor: z.number() }),
  // @ts-expect-error the input has no such field
  execute: ({ level }) => level,
});
// @ts-expect-error Android has no deep links
buildDeepLink({ pluginId: "a", toolName: "b" }, "android");

// @ts-expect-error a host gives an app no sign of forms
ext.supports("forms");
expectTypeOf(await connectApp({ name: "a", version: "1" })).toEqualTypeOf(extendApp(app));
await connectApp({ name: "a", version: "1", transport: InMemoryTransport.createLinkedPair()[0] });

// With no declared tools, any call compiles.
expectTypeOf((await ext.callTool("any", { thing: 1 })).structuredContent).toBeUnknown();
await useCallTool("any").call({ thing: 1 });
expectTypeOf(useToolOutput<"any">()).toEqualTypeOf<Record<string, unknown> | undefined>();
