// Connects both kinds of App to a plain host, with whatever zod and ext-apps a default install gives.
import assert from "node:assert/strict";
import { connectApp, type ExtendedApp, extendApp, type Transport } from "@extgen/sdk/app";
import { InMemoryTransport } from "@modelcontextprotocol/client";
import { App } from "@modelcontextprotocol/ext-apps";
import {
  AppBridge,
  type McpUiHostContext,
  type McpUiStyles,
} from "@modelcontextprotocol/ext-apps/app-bridge";

const info = { name: "safe", version: "1.0.0" };

const styled = (theme: "light" | "dark"): McpUiHostContext => ({
  theme,
  styles: { variables: { "--font-sans": "Inter" } as McpUiStyles },
});

const delivered = () => new Promise((resolve) => setTimeout(resolve));

/** The host sends one style variable, and has only the standard capability for model context. */
async function useOnPlainHost(
  connect: (transport: InMemoryTransport) => Promise<ExtendedApp>,
): Promise<void> {
  const bridge = new AppBridge(
    null,
    info,
    { updateModelContext: { text: {} } },
    { hostContext: styled("light") },
  );
  const contexts: unknown[] = [];
  bridge.onupdatemodelcontext = async ({ content }) => {
    contexts.push(content);
    return {};
  };
  const [appSide, hostSide] = InMemoryTransport.createLinkedPair();
  await bridge.connect(hostSide);
  const ext = await connect(appSide);

  await bridge.sendHostContextChange(styled("dark"));
  await delivered();
  assert.equal(ext.hostContext.get()?.theme, "dark");

  if (ext.supports("modelContext")) await ext.openai.setContext("Two cups");
  assert.deepEqual(contexts, [[{ type: "text", text: "Two cups" }]]);

  await bridge.sendToolResult({ isError: true, content: [{ type: "text", text: "No cups" }] });
  await assert.rejects(ext.toolOutput.ready(), { message: "No cups" });
  await ext.close();
}

await useOnPlainHost((transport: Transport) => connectApp({ ...info, transport }));

const app = new App(info, {}, { autoResize: false });
await useOnPlainHost(async (transport) => {
  const ext = extendApp(app);
  await app.connect(transport);
  return ext;
});
assert.equal(app.getHostContext()?.theme, "dark");
