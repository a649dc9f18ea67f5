import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createHost, type Host, type ProfileName, profiles, type View } from "@extgen/host";
import { Client, InMemoryTransport, type Transport } from "@modelcontextprotocol/client";
import { App } from "@modelcontextprotocol/ext-apps";
import { AppBridge, RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import { race } from "./support/race.js";
import { printTable } from "./support/table.js";

const uri = "ui://bench/view.html";
const info = { name: "bench", version: "1.0.0" };
const callCount = 10_000;
const warmUpCalls = 2000;
const batch = 100;

function server(): McpServer {
  const mcp = new McpServer(info);
  mcp.registerResource("view", uri, {}, () => ({
    contents: [{ uri, mimeType: RESOURCE_MIME_TYPE, text: "<p>" }],
  }));
  const config = {
    inputSchema: z.object({ n: z.number() }),
    annotations: { readOnlyHint: true },
    _meta: { ui: { resourceUri: uri } },
  };
  mcp.registerTool("double", config, ({ n }) => ({ content: [], structuredContent: { n: n * 2 } }));
  return mcp;
}

interface Session {
  call(times: number): Promise<void>;
  close(): Promise<unknown>;
}

async function sessionOn(transport: Transport, close: Session["close"]): Promise<Session> {
  const app = new App(info, {}, { autoResize: false });
  app.onteardown = () => ({});
  await app.connect(transport);
  const call = async (times: number) => {
    for (let n = 0; n < times; n++) {
      const { isError } = await app.callServerTool({ name: "double", arguments: { n } });
      if (isError) throw new Error("The benchmark's call failed.");
    }
  };
  return { call, close };
}

async function simulated(profile: ProfileName): Promise<Session> {
  const host = createHost({ profile, server });
  const view = await host.launch("double", { n: 1 });
  return sessionOn(view.transport, () => host.close());
}

/** The official client and bridge exchanging the same messages, with no checks, no log and no copies. */
async function bare({ clientCapabilities }: Host, { capabilities, context }: View): Promise<Session> {
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  const served = serveStdio(server, { transport: serverEnd });
  const client = new Client(info, {
    // They travel in every request, and the server parses them each time.
    capabilities: clientCapabilities,
    versionNegotiation: { mode: "auto" },
    listChanged: { tools: { autoRefresh: false, onChanged() {} } },
  });
  await client.connect(clientEnd);
  await client.listTools();
  await client.readResource({ uri });
  const result = await client.callTool({ name: "double", arguments: { n: 1 } });
  const [hostEnd, appEnd] = InMemoryTransport.createLinkedPair();
  const bridge = new AppBridge(client, info, capabilities, { hostContext: context });
  bridge.oninitialized = () =>
    void bridge.sendToolInput({ arguments: { n: 1 } }).then(() => bridge.sendToolResult(result));
  await bridge.connect(hostEnd);
  return sessionOn(appEnd, async () => {
    await bridge.teardownResource({});
    await Promise.all([bridge.close(), client.close(), served.close()]);
  });
}

async function startAndCall(open: () => Promise<Session>): Promise<void> {
  const session = await open();
  await session.call(1);
  await session.close();
}

/** Total milliseconds for each session's calls, made in alternating batches. */
async function timeCalls(sessions: readonly Session[]): Promise<number[]> {
  const totals = sessions.map(() => 0);
  for (const session of sessions) await session.call(warmUpCalls);
  for (let done = 0; done < callCount; done += batch) {
    for (const [index, session] of sessions.entries()) {
      const start = process.cpuUsage();
      await session.call(batch);
      const { user, system } = process.cpuUsage(start);
      totals[index] = (totals[index] ?? 0) + (user + system) / 1000;
    }
  }
  return totals;
}

/** Kilobytes that the heap keeps after another round of calls. */
async function heapGrowth(session: Session): Promise<number> {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  const used = () => (collect(), process.memoryUsage().heapUsed);
  const before = used();
  await session.call(callCount);
  return (used() - before) / 1024;
}

export default async function benchmark(): Promise<void> {
  const rows = [];
  for (const profile of profiles.filter((name) => /-(?:desktop|chat)$/.test(name))) {
    const model = createHost({ profile, server });
    const view = await model.launch("double", { n: 1 });
    await model.close();
    const start = await race(
      {
        ours: () => startAndCall(() => simulated(profile)),
        peer: () => startAndCall(() => bare(model, view)),
      },
      300,
    );
    const [ours, peer] = [await simulated(profile), await bare(model, view)];
    const [oursMs = NaN, peerMs = NaN] = await timeCalls([ours, peer]);
    rows.push(
      [
        profile,
        "Start, launch, one call and close (ms, best of 300)",
        start.ours,
        start.peer,
        start.ours / start.peer,
      ],
      [profile, "10,000 calls (ms of CPU)", oursMs, peerMs, oursMs / peerMs],
      [profile, "Heap kept by 10,000 more (KB)", await heapGrowth(ours), await heapGrowth(peer), ""],
    );
    await Promise.all([ours.close(), peer.close()]);
  }
  printTable(["Profile", "Case", "Host", "Bare bridge and client", "Ratio"], rows);
}
