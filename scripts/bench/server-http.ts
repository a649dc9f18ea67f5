import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extendServer } from "@extgen/sdk/server";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import * as z from "zod";
import { cpuTime, race } from "./support/race.js";
import { printTable } from "./support/table.js";

const names = Array.from({ length: 30 }, (_, index) => `tool_${index}`);
const requestsPerTurn = 20;
const version = "2026-07-28";
const uri = "ui://bench/app";
const entrypoints = [{ type: "global" }] as const;

const newSchemas = () => ({
  inputSchema: z.object({ query: z.string().optional(), limit: z.number().int().max(50).optional() }),
  outputSchema: z.object({ items: z.array(z.object({ id: z.string(), title: z.string() })) }),
});
type Schemas = (name: string) => Partial<ReturnType<typeof newSchemas>>;
const shared = new Map(names.map((name) => [name, newSchemas()]));

const placements: Record<string, Schemas> = {
  "made once": (name) => shared.get(name) ?? {},
  "made in the factory": newSchemas,
  none: () => ({}),
};

const handler = () => ({ content: [], structuredContent: { items: [] } });
const newServer = () => new McpServer({ name: "bench", version: "1.0.0" });

/** The same tools as `extended` lists, with their metadata written out. */
function plain(schemas: Schemas): McpServer {
  const server = newServer();
  for (const name of names) {
    const _meta = { ui: { resourceUri: uri }, "openai/ui": { entrypoints } };
    server.registerTool(name, { title: name, ...schemas(name), _meta }, handler);
  }
  return server;
}

function extended(schemas: Schemas): McpServer {
  const server = newServer();
  const ext = extendServer(server);
  for (const name of names) {
    ext.registerEntrypoint(name, { title: name, ui: uri, entrypoints, ...schemas(name) }, handler);
  }
  return server;
}

type Send = (request: RequestInit) => Promise<Response>;

const listeners: Server[] = [];

const routes: Record<string, (factory: () => McpServer) => Promise<Send>> = {
  async loopback(factory) {
    const handle = toNodeHandler(createMcpHandler(factory));
    const listener = createServer((request, response) => void handle(request, response));
    listeners.push(listener);
    await once(listener.listen(0, "127.0.0.1"), "listening");
    return (request) => fetch(`http://127.0.0.1:${(listener.address() as AddressInfo).port}/mcp`, request);
  },
  async "no socket"(factory) {
    const handler = createMcpHandler(factory);
    return (request) => handler.fetch(new Request("http://localhost/mcp", request));
  },
};

function requester(send: Send, method: string, name?: string) {
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": version,
    "io.modelcontextprotocol/clientInfo": { name: "bench", version: "1.0.0" },
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params: { name, _meta } });
  const headers = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
    "mcp-protocol-version": version,
    "mcp-method": method,
    ...(name && { "mcp-name": name }),
  };
  return async () => {
    for (let count = 0; count < requestsPerTurn; count++) {
      const text = await (await send({ method: "POST", headers, body })).text();
      if (!text.includes('"result"') || text.includes("isError")) throw new Error(text);
    }
  };
}

export default async function serverHttp(): Promise<void> {
  const rows = [];
  for (const [placement, schemas] of Object.entries(placements)) {
    for (const [method, name] of [["tools/call", "tool_7"], ["tools/list"]] as const) {
      const cells = [];
      for (const serve of Object.values(routes)) {
        const time = await race(
          {
            plain: requester(await serve(() => plain(schemas)), method, name),
            extended: requester(await serve(() => extended(schemas)), method, name),
          },
          20,
          cpuTime,
        );
        cells.push(time.plain / requestsPerTurn, time.extended / time.plain);
      }
      rows.push([method, placement, ...cells]);
    }
  }
  for (const listener of listeners) listener.close().closeAllConnections();
  const columns = Object.keys(routes).flatMap((route) => [`Plain, ${route} (ms)`, "Extended over plain"]);
  printTable(["Request, 30 entrypoints", "Schemas", ...columns], rows);
}
