import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { HostError, messageOf } from "@extgen/sdk/internal";
import { WebSocketServer } from "ws";
import { readAssets } from "./http/assets.js";
import { Gate, loopback } from "./http/gate.js";
import { respond } from "./http/routes.js";
import type { PreviewOptions } from "./options.js";
import { Workbench } from "./session/workbench.js";

export interface Preview {
  /** The page's address. It holds the token, so whoever has it can use the server and the folder. */
  readonly url: string;
  /** An address that leads to `url` once. Give this to another program, as all users can read its arguments. */
  invite(): string;
  /** Stops serving, and ends the host and with it the server's process. */
  close(): Promise<void>;
}

/** Serves a page in which the server's Apps run under a simulated host. Rejects if the server can't be reached. */
export async function startPreview({ port = 0, signal, ...options }: PreviewOptions): Promise<Preview> {
  if (!Number.isInteger(port) || port < 0 || port > 65535) {
    throw new HostError("invalid-options", `\`port\` must be a whole number up to 65535, not ${port}.`);
  }
  const workbench = new Workbench(options);
  const http = createServer();
  const sockets = new WebSocketServer({ noServer: true });
  let closing: Promise<void> | undefined;

  async function close(): Promise<void> {
    const stopped = new Promise((resolve) => http.close(resolve));
    await workbench.close();
    for (const socket of sockets.clients) socket.terminate();
    http.closeAllConnections();
    await stopped;
  }

  const giveUp = () => void workbench.close();
  signal?.addEventListener("abort", giveUp);
  try {
    signal?.throwIfAborted();
    await once(http.listen(port, loopback), "listening").catch((cause: unknown) => {
      throw new HostError("invalid-options", `Can't listen on port ${port}: ${messageOf(cause)}`, { cause });
    });
    const [assets] = await Promise.all([readAssets(), workbench.start()]);
    const gate = new Gate((http.address() as AddressInfo).port);
    http.on("request", (request, response) => {
      const { status, headers, body } = respond(request, { gate, assets, workbench });
      response.writeHead(status, headers).end(body);
    });
    http.on("upgrade", (request, socket, head) => {
      socket.on("error", () => socket.destroy());
      if (gate.admitsSocket(request)) {
        sockets.handleUpgrade(request, socket, head, (page) => workbench.serve(page));
      } else socket.end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n", () => socket.destroy());
    });
    return { url: gate.url, invite: () => gate.invite(), close: () => (closing ??= close()) };
  } catch (error) {
    await close();
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener("abort", giveUp);
  }
}
