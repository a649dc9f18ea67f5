import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { createHost, type Host, type ProfileName, type Protocol, profileOf, type View } from "@extgen/host";
import { Client, InMemoryTransport, type Transport } from "@modelcontextprotocol/client";
import { App } from "@modelcontextprotocol/ext-apps";
import { AppBridge, RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import { cpuTime, race } from "./support/race.js";
import { printTable } from "./support/table.js";

const uri = "ui://bench/view.html";
const info = { name: "bench", version: "1.0.0" };
const batches = 40;
const startRounds = 100;
const viewCount = 300;

/** OpenWork opens a session for each call, which costs as much as many plain calls. */
const opensSessions = (profile: string): boolean => profile.startsWith("openwork");
const batchSize = (profile: string): number => (opensSessions(profile) ? 10 : 100);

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

type Row = (string | number)[];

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

async function simulated(profile: ProfileName, protocol: Protocol): Promise<Session> {
  const host = createHost({ profile, server, protocol });
  const view = await host.launch("double", { n: 1 });
  return sessionOn(view.transport, () => host.close());
}

/** The official client, once it has listed the tools and read the App. */
async function bareClient({ clientCapabilities }: Host, protocol: Protocol) {
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  const served = serveStdio(server, { transport: serverEnd });
  const client = new Client(info, {
    // They travel in every request, and the server parses them each time.
    capabilities: clientCapabilities,
    versionNegotiation: { mode: protocol === "legacy" ? "legacy" : "auto" },
    listChanged: { tools: { autoRefresh: false, onChanged() {} } },
  });
  await client.connect(clientEnd);
  await client.listTools();
  await client.readResource({ uri });
  return { client, close: () => Promise.all([client.close(), served.close()]) };
}

/** The official client and bridge exchanging the same messages, with no checks, no log and no copies. */
async function bare(host: Host, { capabilities, context }: View, protocol: Protocol): Promise<Session> {
  const { client, close } = await bareClient(host, protocol);
  const result = await client.callTool({ name: "double", arguments: { n: 1 } });
  const [hostEnd, appEnd] = InMemoryTransport.createLinkedPair();
  const perCall = opensSessions(host.profile);
  const bridge = new AppBridge(perCall ? null : client, info, capabilities, { hostContext: context });
  if (perCall) {
    bridge.oncalltool = async (params) => {
      const session = await bareClient(host, protocol);
      return session.client.callTool(params).finally(session.close);
    };
  }
  bridge.oninitialized = () =>
    void bridge.sendToolInput({ arguments: { n: 1 } }).then(() => bridge.sendToolResult(result));
  await bridge.connect(hostEnd);
  return sessionOn(appEnd, async () => {
    await bridge.teardownResource({});
    await Promise.all([bridge.close(), close()]);
  });
}

async function startAndCall(open: () => Promise<Session>): Promise<void> {
  const session = await open();
  await session.call(1);
  await session.close();
}

/** Total milliseconds for each session's calls, made in batches, with each going first in turn. */
async function timeCalls(sessions: readonly Session[], batch: number): Promise<number[]> {
  const totals = sessions.map(() => 0);
  for (const session of sessions) await session.call(batch * 20);
  for (let done = 0; done < batches; done++) {
    const order = [...sessions.entries()];
    for (const [index, session] of done % 2 === 0 ? order : order.toReversed()) {
      const start = cpuTime();
      await session.call(batch);
      totals[index] = (totals[index] ?? 0) + cpuTime() - start;
    }
  }
  return totals;
}

/** Kilobytes that the heap keeps after `work`. */
async function heapGrowth(work: () => Promise<void>): Promise<number> {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  const used = () => (collect(), process.memoryUsage().heapUsed);
  const before = used();
  await work();
  return (used() - before) / 1024;
}

async function compare(profile: ProfileName, protocol: Protocol): Promise<Row[]> {
  const model = createHost({ profile, server, protocol });
  const view = await model.launch("double", { n: 1 });
  const { protocolVersion } = await model.connect();
  await model.close();
  const open = { ours: () => simulated(profile, protocol), peer: () => bare(model, view, protocol) };
  const start = await race(
    { ours: () => startAndCall(open.ours), peer: () => startAndCall(open.peer) },
    startRounds,
  );
  const [ours, peer] = [await open.ours(), await open.peer()];
  const callCount = batches * batchSize(profile);
  const [oursMs = NaN, peerMs = NaN] = await timeCalls([ours, peer], batchSize(profile));
  const kept = (session: Session) => heapGrowth(() => session.call(callCount));
  const rows = [
    [
      `Start, launch, one call and close (ms, best of ${startRounds})`,
      start.ours,
      start.peer,
      start.ours / start.peer,
    ],
    [`${callCount} calls (ms of CPU)`, oursMs, peerMs, oursMs / peerMs],
    ["Heap kept by as many more (KB)", await kept(ours), await kept(peer), ""],
  ];
  await Promise.all([ours.close(), peer.close()]);
  return rows.map((row) => [profile, protocolVersion, ...row]);
}

/** The heap after each further round of views, once the first has filled the log. */
async function viewGrowth(profile: ProfileName): Promise<number[]> {
  const host = createHost({ profile, server });
  async function round(): Promise<void> {
    for (let n = 0; n < viewCount; n++) {
      const view = await host.launch("double", { n });
      await startAndCall(() => sessionOn(view.transport, () => view.close()));
    }
  }
  await round();
  const growth = [await heapGrowth(round), await heapGrowth(round)];
  await host.close();
  return growth;
}

export default async function benchmark(): Promise<void> {
  const rows: Row[] = [];
  const views: Row[] = [];
  for (const profile of ["standard", "chatgpt-desktop", "openwork-chat"] as const) {
    for (const protocol of profileOf(profile).eras) rows.push(...(await compare(profile, protocol)));
    views.push([profile, ...(await viewGrowth(profile))]);
  }
  printTable(["Profile", "MCP", "Case", "Host", "Bare bridge and client", "Ratio"], rows);
  printTable(
    ["Heap kept by views that were opened and closed (KB)", `Second ${viewCount}`, `Third ${viewCount}`],
    views,
  );
}
