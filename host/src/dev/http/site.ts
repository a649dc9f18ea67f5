import { once } from "node:events";
import { createServer, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { HostError } from "@extgen/sdk/internal";
import { messageOf } from "@extgen/sdk/runtime";
import { type WebSocket, WebSocketServer } from "ws";
import type { FrameDocument, FrameRequest } from "../sandbox/frame.js";
import { AppOrigins, appOriginCount } from "./app-origins.js";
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
  readonly origins: AppOrigins;
  close(): Promise<void>;
}

async function listen(server: Server, port = 0, hint = ""): Promise<number> {
  try {
    await once(server.listen(port, loopback), "listening");
  } catch (cause) {
    const message = `Can't listen on port ${port}${hint}: ${messageOf(cause)}`;
    throw new HostError("invalid-options", message, { cause });
  }
  return (server.address() as AddressInfo).port;
}

/** On free ports, or else on those from `first` up. */
async function listenForApps(servers: readonly Server[], first = 0): Promise<AppOrigins> {
  const hint = first ? `, one of the ${servers.length} from ${first} up that the Apps need` : "";
  const ports: number[] = [];
  for (const server of servers) ports.push(await listen(server, first && first + ports.length, hint));
  return new AppOrigins(ports);
}

async function stop(server: Server): Promise<void> {
  const stopped = new Promise((resolve) => server.close(resolve));
  server.closeAllConnections();
  await stopped;
}

const send = (response: ServerResponse, { status, headers, body }: Reply) =>
  void response.writeHead(status, headers).end(body);

/**
 * Serves one of the built pages on loopback, with its socket. Each App comes from a port of its own,
 * which is another origin on the same site: on another site, a browser that blocks third-party cookies would
 * deny them storage.
 */
export async function openSite(options: SiteOptions): Promise<Site> {
  const [script, styles, frameScript] = await Promise.all([
    readAsset(`${options.page}.js`),
    readAsset(`${options.page}.css`),
    readAsset("frame.js"),
  ]);
  const pages = createServer();
  const frames = Array.from({ length: appOriginCount }, () => createServer());
  const stopAll = () => Promise.all([pages, ...frames].map(stop));
  const sockets = new WebSocketServer({ noServer: true });
  const port = await listen(pages, options.port);
  const origins = await listenForApps(frames, options.framePort).catch(async (error: unknown) => {
    await stopAll();
    throw error;
  });
  const gate = new Gate(port);
  const content = {
    pagePort: port,
    origins,
    script,
    styles,
    frameAt: (key: string, url: string) => options.frameAt(key, { url, script: frameScript }),
  };

  for (const server of frames)
    server.on("request", async (request, response) => send(response, await respondToFrame(request, content)));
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
    await stopAll();
  }
  return { gate, origins, close };
}
