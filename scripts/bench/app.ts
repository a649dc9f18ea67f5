import { extendApp, textBlock } from "@extgen/sdk/app";
import { InMemoryTransport } from "@modelcontextprotocol/client";
import { App } from "@modelcontextprotocol/ext-apps";
import { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { appSizes } from "./support/app-bundle.js";
import { race } from "./support/race.js";
import { printTable } from "./support/table.js";

const calls = 500;

async function connectedApp(): Promise<App> {
  const info = { name: "bench", version: "1" };
  const app = new App(info, {}, { autoResize: false });
  const bridge = new AppBridge(null, info, { experimental: { "openai/modelContext": {} } });
  bridge.onupdatemodelcontext = async () => ({});
  const [appSide, hostSide] = InMemoryTransport.createLinkedPair();
  await bridge.connect(hostSide);
  await app.connect(appSide);
  return app;
}

const repeated = (call: () => Promise<unknown>) => async () => {
  for (let done = 0; done < calls; done++) await call();
};

/** What the client costs an App: bytes to download, and time for each call. */
export default async function bench(): Promise<void> {
  const sizes = [];
  for (const [version, name] of Object.entries({
    "2.x": "@modelcontextprotocol/ext-apps",
    "1.7.5": "ext-apps-v1",
  })) {
    const { plain, added } = await appSizes(name);
    sizes.push([version, plain, added]);
  }
  printTable(["ext-apps", "App, gzip bytes", "Added by the whole client"], sizes);

  const plain = await connectedApp();
  const { openai } = extendApp(await connectedApp());
  const times = [];
  for (const blocks of [1, 100]) {
    const content = Array.from({ length: blocks }, (_, n) => textBlock(`Item ${n}`, { group: "Items" }));
    const { ours, peer } = await race({
      ours: repeated(() => openai.setContext(content)),
      peer: repeated(() => plain.updateModelContext({ content })),
    });
    times.push([blocks, (ours / calls) * 1000, ours / peer]);
  }
  printTable(["Blocks of context", "Checked round trip, µs", "Time relative to the plain App"], times);
}
