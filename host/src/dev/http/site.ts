import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { HostError } from "@extgen/sdk/internal";
import { messageOf } from "@extgen/sdk/runtime";
import { type WebSocket, WebSocketServer } from "ws";
import type { FrameDocument, FrameRequest } from "../sandbox/frame.js";
import { readAsset } from "./assets.js";
import { Gate, loopback } from "./gate.js";
import { type Reply, respondToFrame, respondToPage } from "./routes.js";

export interface SiteOptions {
  readonly page: "page" | "bare";
  readonly port?: number | undefined;
  readonly framePort?: number | undefined;
  frameAt(key: string, request: FrameRequest): Promise<FrameDocument | undefined>;
  /** A page has connected. `query` is that of its address. */
  onSocket(socket: WebSocket, query: URLSearchParams): void;
}

export interface Site {
  readonly gate: Gate;
  readonly framePort: number;
  close(): Promise<void>;
}

async function listen(server: Server, port = 0): Promise<number> {
  await once(server.listen(port, loopback), "listening").catch((cause: unknown) => {
    throw new HostError("invalid-options", `Can't listen on port ${port}: ${messageOf(cause)}`, { cause });
  });
  return (server.address() as AddressInfo).port;
}

async function stop(server: Server): Promise<void> {
  const stopped = new Promise((resolve) => server.close(resolve));
  server.closeAllConnections();
  await stopped;
}

const send = (response: ServerResponse, { status, headers, body }: Reply) =>
  void response.writeHead(status, headers).end(body);

/**
 * Serves one of the built pages on loopback, with its socket. Its frames come from a second port, which
 * is another origin on the same site: on another site, a browser that blocks third-party cookies would
 * deny them storage.
 */
export async function openSite(options: SiteOptions): Promise<Site> {
  const [script, styles, frameScript] = await Promise.all([
    readAsset(`${options.page}.js`),
    readAsset(`${options.page}.css`),
    readAsset("frame.js"),
  ]);
  const [pages, frames] = [createServer(), createServer()];
  const sockets = new WebSocketServer({ noServer: true });
  const port = await listen(pages, options.port);
  const framePort = await listen(frames, options.framePort).catch(async (error: unknown) => {
    await stop(pages);
    throw error;
  });
  const gate = new Gate(port);
  const content = {
    ports: { page: port, frames: framePort },
    script,
    styles,
    frameAt: (key: string, url: string) => options.frameAt(key, { url, script: frameScript }),
  };

  frames.on("request", async (request, response) => send(response, await respondToFrame(request, content)));
  pages.on("request", (request, response) => send(response, respondToPage(request, gate, content)));
  pages.on("upgrade", (request, socket, head) => {
    socket.on("error", () => socket.destroy());
    if (gate.admitsSocket(request)) {
      const { searchParams } = new URL(request.url ?? "", gate.url);
      sockets.handleUpgrade(request, socket, head, (opened) => options.onSocket(opened, searchParams));
    } else socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => socket.destroy());
  });

  async function close(): Promise<void> {
    for (const socket of sockets.clients) socket.terminate();
    await Promise.all([stop(pages), stop(frames)]);
  }
  return { gate, framePort, close };
}
