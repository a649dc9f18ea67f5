import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer as createHttpServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, requireBearerAuth } from "@modelcontextprotocol/server";
import { listedTokens } from "./auth.js";
import { createServer } from "./server.js";
import { folderStore } from "./store.js";

// `npm run dev` names a folder in which the App reloads as you edit it.
const appFolder = process.env.EXTGEN_APP_DIR ?? join(import.meta.dirname, "../dist");
export const appFile = join(appFolder, "index.html");
const html = () => readFile(appFile, "utf8");

interface Options {
  userTokens: string;
  dataFolder: string;
  /** Defaults to a free one. */
  port?: number;
  address?: string;
}

/** Serves MCP at /mcp, to requests that have a user's bearer token. */
export async function serve({ userTokens, dataFolder, port = 0, address = "127.0.0.1" }: Options) {
  const store = folderStore(dataFolder);
  const authenticate = requireBearerAuth({ verifier: listedTokens(userTokens) });
  // A mistake in a tool's declaration throws here, and not at each request.
  createServer(store, html);
  // A client learns only that its request failed, so the cause must go to the log.
  const mcp = createMcpHandler(() => createServer(store, html), { onerror: console.error });
  const handle = toNodeHandler({
    async fetch(request) {
      if (new URL(request.url).pathname !== "/mcp") return new Response("Not found", { status: 404 });
      const authInfo = await authenticate(request);
      return authInfo instanceof Response ? authInfo : mcp.fetch(request, { authInfo });
    },
  });
  const http = createHttpServer((request, response) => void handle(request, response)).listen(port, address);
  await once(http, "listening");
  return {
    url: `http://${address}:${(http.address() as AddressInfo).port}/mcp`,
    close: () => http.close().closeAllConnections(),
  };
}
