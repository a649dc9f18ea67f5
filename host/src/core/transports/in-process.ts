import { HostError, messageOf, wirePair } from "@extgen/sdk/internal";
import type { AuthInfo, McpServerFactory } from "@modelcontextprotocol/server";
import type { TransportServer } from "../server-source.js";
import { within } from "../waiting.js";
import type { OpenedSource } from "./opened-source.js";

/** `serveStdio` passes on no user, so each message gets one at the server's own end. */
const asUser =
  (factory: McpServerFactory, authInfo: AuthInfo): McpServerFactory =>
  async (context) => {
    const server = await factory({ ...context, authInfo });
    const connect = server.connect.bind(server);
    server.connect = async (transport) => {
      server.connect = connect;
      await connect(transport);
      const { onmessage } = transport;
      transport.onmessage = (message, extra) => onmessage?.(message, { ...extra, authInfo });
    };
    return server;
  };

let serving: Promise<typeof import("@modelcontextprotocol/server/stdio")> | undefined;

export async function openInProcess(factory: McpServerFactory, authInfo?: AuthInfo): Promise<OpenedSource> {
  const { serveStdio } = await (serving ??= import("@modelcontextprotocol/server/stdio"));
  const [transport, serverEnd] = wirePair();
  let lastError = "";
  const onerror = (error: Error) => {
    lastError = messageOf(error);
  };
  const served = serveStdio(authInfo ? asUser(factory, authInfo) : factory, {
    transport: serverEnd,
    onerror,
  });
  return { transport, label: "The server", lastWords: () => lastError, dispose: () => served.close() };
}

export async function openOwn(source: TransportServer, timeout: number): Promise<OpenedSource> {
  const made = (async () => source.transport())().catch((cause: unknown) => {
    throw new HostError("unreachable", `\`server.transport\` failed: ${messageOf(cause)}`, { cause });
  });
  if (await within(timeout, made)) return { transport: await made, label: "The server" };
  made.then((late) => late.close()).catch(() => {});
  throw new HostError("timeout", "`server.transport` gave no transport in time.");
}
