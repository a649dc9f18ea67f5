import { HostError, messageOf, wirePair } from "@extgen/sdk/internal";
import type { AuthInfo, McpServerFactory } from "@modelcontextprotocol/server";
import type { TransportServer } from "../server-source.js";
import { within } from "../waiting.js";
import type { OpenedSource } from "./opened-source.js";

let serving: Promise<typeof import("@modelcontextprotocol/server/stdio")> | undefined;

export async function openInProcess(factory: McpServerFactory, authInfo?: AuthInfo): Promise<OpenedSource> {
  const { serveStdio } = await (serving ??= import("@modelcontextprotocol/server/stdio"));
  const [transport, serverEnd] = wirePair(authInfo);
  let lastError = "";
  const onerror = (error: Error) => {
    lastError = messageOf(error);
  };
  const served = serveStdio((context) => factory({ ...context, authInfo }), {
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
