import { extendClient } from "@extgen/sdk/client";
import { openai } from "@extgen/sdk/server";
import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport, McpServer, specTypeSchemas } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";
import { cpuTime, race } from "./support/race.js";
import { printTable } from "./support/table.js";

const info = { name: "bench", version: "1.0.0" };
const clients: Client[] = [];

async function connect(register: (server: McpServer) => void): Promise<Client> {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const factory = () => {
    const server = new McpServer(info);
    register(server);
    return server;
  };
  serveStdio(factory, { transport: far });
  const client = new Client(info, { versionNegotiation: { mode: { pin: "2026-07-28" } } });
  await client.connect(near);
  clients.push(client);
  return client;
}

/** The same call, checked at both ends by us, by the official zod schemas, and by nothing. */
async function contenders(size: number, calls: number) {
  const items = Array.from({ length: size }, (_, at) => ({
    type: "resource_link" as const,
    uri: `notes://${at}`,
    name: `Note ${at}`,
  }));
  const params = { query: "note" };
  const ext = extendClient(
    await connect((server) => {
      openai.advertise.mentionsCapability(server, { searchTool: "find" });
      openai.register.searchMentions(server, () => ({ items }));
    }),
    { advertise: false },
  );
  const answer = () => ({ content: [], structuredContent: { items } });
  const outputSchema = z.object({ items: z.array(specTypeSchemas.ResourceLink as unknown as z.ZodType) });
  const inputSchema = z.object({ query: z.string() });
  const withZod = await connect((server) =>
    server.registerTool("find", { inputSchema, outputSchema }, answer),
  );
  const bare = await connect((server) => server.registerTool("find", {}, answer));
  const request = { name: "find", arguments: params };
  const repeated = (call: () => Promise<unknown>) => async () => {
    for (let count = 0; count < calls; count++) await call();
  };
  return {
    ours: repeated(() => ext.openai.searchMentions(params)),
    zod: repeated(async () => outputSchema.parse((await withZod.callTool(request)).structuredContent)),
    unchecked: repeated(() => bare.callTool(request)),
  };
}

export default async function client(): Promise<void> {
  const rows = [];
  for (const [size, calls] of [
    [1, 200],
    [100, 50],
    [10_000, 1],
  ] as const) {
    const { ours, zod, unchecked } = await race(await contenders(size, calls), 15, cpuTime);
    rows.push([size, ours / calls, zod / calls, unchecked / calls, zod / ours]);
  }
  await Promise.all(clients.map((each) => each.close()));
  printTable(["Items in the result", "ms, extendClient", "ms, zod", "ms, unchecked", "zod over ours"], rows);
}
