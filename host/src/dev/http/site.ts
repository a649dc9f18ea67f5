import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { HostError } from "@extgen/sdk/internal";
import { messageOf } from "@extgen/sdk/runtime";
import { type WebSocket, WebSocketServer } from "ws";
import type { FrameDocument } from "../sandbox/frame.js";
import { readAsset } from "./assets.js";
import { Gate, loopback } from "./gate.js";
import { respond } from "./routes.js";

export interface SiteHandlers {
  /** `script` is the one that runs in a frame before the App. */
  frameAt(url: string, script: string): Promise<FrameDocument | undefined>;
  /** A page has connected. `query` is that of its address. */
  onSocket(socket: WebSocket, query: URLSearchParams): void;
}

export interface Site {
  readonly gate: Gate;
  close(): Promise<void>;
}

/** Serves one of the built pages on loopback, with its socket and its frames. */
export async function openSite(page: "page" | "bare", port: number, handlers: SiteHandlers): Promise<Site> {
  const [script, styles, frameScript] = await Promise.all([
    readAsset(`${page}.js`),
    readAsset(`${page}.css`),
    readAsset("frame.js"),
  ]);
  const http = createServer();
  const sockets = new WebSocketServer({ noServer: true });
  await once(http.listen(port, loopback), "listening").catch((cause: unknown) => {
    throw new HostError("invalid-options", `Can't listen on port ${port}: ${messageOf(cause)}`, { cause });
  });
  const gate = new Gate((http.address() as AddressInfo).port);
  const content = { script, styles, frameAt: (url: string) => handlers.frameAt(url, frameScript) };

  http.on("request", async (request, response) => {
    const { status, headers, body } = await respond(request, gate, content);
    response.writeHead(status, headers).end(body);
  });
  http.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    if (gate.admitsSocket(request)) {
      const { searchParams } = new URL(request.url ?? "", gate.url);
      sockets.handleUpgrade(request, socket, head, (opened) => handlers.onSocket(opened, searchParams));
    } else socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => socket.destroy());
  });

  async function close(): Promise<void> {
    const stopped = new Promise((resolve) => http.close(resolve));
    for (const socket of sockets.clients) socket.terminate();
    http.closeAllConnections();
    await stopped;
  }
  return { gate, close };
}
