import { connectApp, extendApp, textBlock } from "@extgen/sdk/app";
import { InMemoryTransport } from "@modelcontextprotocol/client";
import { App } from "@modelcontextprotocol/ext-apps";
import { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { executablePath } from "../support/chromium.js";
import { gzipSize } from "./support/app-bundle.js";
import { firstRenderTimes } from "./support/first-render.js";
import { race } from "./support/race.js";
import { printTable } from "./support/table.js";

const calls = 500;

const info = { name: "bench", version: "1" };

async function hostTransport(): Promise<InMemoryTransport> {
  const bridge = new AppBridge(null, info, { experimental: { "openai/modelContext": {} } });
  bridge.onupdatemodelcontext = async () => ({});
  const [appSide, hostSide] = InMemoryTransport.createLinkedPair();
  await bridge.connect(hostSide);
  return appSide;
}

async function officialApp(): Promise<App> {
  const app = new App(info, {}, { autoResize: false });
  await app.connect(await hostTransport());
  return app;
}

const repeated = (call: () => Promise<unknown>) => async () => {
  for (let done = 0; done < calls; done++) await call();
};

async function printSizes(): Promise<void> {
  const ours = (names: string) => `export { ${names} } from "@extgen/sdk/app";`;
  const official = 'export { App } from "@modelcontextprotocol/ext-apps";';
  const bundles = Object.entries({
    connectApp: ours("connectApp"),
    "connectApp, host styles and the file draft": ours("connectApp, applyHostStyles, fileDraft"),
    "Every hook, without React itself": 'export * from "@extgen/sdk/react";',
    "The official App": official,
    "The official App and extendApp": official + ours("extendApp"),
  });
  const sizes = await Promise.all(bundles.map(async ([name, code]) => [name, await gzipSize(code)]));
  printTable(["Bundle", "Gzip bytes"], sizes);
}

async function printFirstRender(): Promise<void> {
  if (!executablePath) return console.log("The first render is not timed: no browser is on PATH.\n");
  const times = await firstRenderTimes(executablePath);
  printTable(
    ["From a new frame to the first render", "ms", "Times as fast as the official App"],
    Object.entries(times).map(([name, time]) => [name, time, times["The official App"] / time]),
  );
}

async function printCalls(): Promise<void> {
  const plain = await officialApp();
  const extended = extendApp(await officialApp());
  const own = await connectApp({ ...info, transport: await hostTransport() });
  const rows = [];
  for (const blocks of [1, 100]) {
    const content = Array.from({ length: blocks }, (_, n) => textBlock(`Item ${n}`, { group: "Items" }));
    const times = await race({
      own: repeated(() => own.openai.setContext(content)),
      extended: repeated(() => extended.openai.setContext(content)),
      peer: repeated(() => plain.updateModelContext({ content })),
    });
    rows.push([blocks, (times.own / calls) * 1000, times.own / times.peer, times.extended / times.peer]);
  }
  printTable(
    ["Blocks of context", "Checked round trip, µs", "connectApp's time over the App's", "extendApp's"],
    rows,
  );
}

/** What the client costs an App: bytes to download, time to start, and time for each call. */
export default async function bench(): Promise<void> {
  await printSizes();
  await printFirstRender();
  await printCalls();
}
