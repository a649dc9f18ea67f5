import { type Awaitable, HostError, messageOf, wirePair } from "@extgen/sdk/internal";
import { StreamableHTTPClientTransport, type Transport } from "@modelcontextprotocol/client";
import type { McpServerFactory } from "@modelcontextprotocol/server";
import { importInNode } from "./import-in-node.js";
import { withTreeCleanup } from "./process-tree.js";
import { within } from "./waiting.js";

export interface HttpServer {
  url: string | URL;
  /** Their values never appear in a log or an error. */
  headers?: Record<string, string>;
}

export interface CommandServer {
  command: string;
  args?: readonly string[];
  /** Added to a few harmless variables such as `PATH`. The rest of the environment is not passed on. */
  env?: Record<string, string>;
  cwd?: string;
  /** Gets what the command writes to its standard error, as it comes. */
  onStderr?: (text: string) => void;
}

export interface TransportServer {
  /** Makes the client's end of a connection of your own. */
  transport: () => Awaitable<Transport>;
}

/** A function returns a new `McpServer`, which runs in this process. */
export type ServerSource = HttpServer | CommandServer | TransportServer | McpServerFactory;

export type ServerKind = "http" | "command" | "in-process" | "transport";

export function kindOf(source: ServerSource): ServerKind {
  if (typeof source === "function") return "in-process";
  if (typeof source === "object" && source !== null) {
    if ("url" in source) return "http";
    if ("command" in source) {
      if (Array.isArray(source.args ?? [])) return "command";
      throw new HostError("invalid-options", "`server.args` must be a list.");
    }
    if (typeof source.transport === "function") return "transport";
  }
  throw new HostError(
    "invalid-options",
    "`server` must be { url }, { command, args }, or a function that returns an McpServer.",
  );
}

export interface OpenedSource {
  readonly transport: Transport;
  /** Names the server in a message. */
  readonly label: string;
  /** What the server said on the side, which may explain a failure. */
  lastWords(): string;
  /** Runs before the connection closes. */
  leave?(): Promise<unknown>;
  /** Runs after it. */
  dispose?(): Promise<unknown>;
}

const graceMs = 1000;
const stderrKept = 2000;
/** Far above what a host accepts, so that an App which is too large can still be measured. */
const maxBufferSize = 32 * 1024 * 1024;

function openHttp({ url, headers }: HttpServer): OpenedSource {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address || !/^https?:$/.test(address.protocol) || address.username || address.password) {
    throw new HostError(
      "invalid-options",
      "`server.url` must be an HTTP(S) URL. Put credentials in `headers`.",
    );
  }
  const transport = new StreamableHTTPClientTransport(address, { requestInit: { headers } });
  return {
    transport,
    label: `The server at ${address.origin}${address.pathname}`,
    lastWords: () => "",
    leave: () => within(graceMs, transport.terminateSession()),
  };
}

async function openCommand({ args = [], ...server }: CommandServer): Promise<OpenedSource> {
  const { StdioClientTransport } = await importInNode<typeof import("@modelcontextprotocol/client/stdio")>(
    "@modelcontextprotocol/client/stdio",
  );
  const { pidtree } = await importInNode<typeof import("pidtree")>("pidtree");
  const Stdio = withTreeCleanup(StdioClientTransport, pidtree);
  const transport = new Stdio({ ...server, args: [...args], stderr: "pipe", maxBufferSize });
  let stderr = "";
  // A chunk may end in the middle of a character.
  const decoder = new TextDecoder();
  transport.stderr?.on("data", (chunk: Uint8Array) => {
    const text = decoder.decode(chunk, { stream: true });
    stderr = (stderr + text).slice(-stderrKept);
    server.onStderr?.(text);
  });
  const exited = new Promise<void>((resolve) => {
    transport.onclose = resolve;
  });
  // The client may start closing without waiting, and the transport doesn't wait after its last signal.
  const close = transport.close.bind(transport);
  let stopped: Promise<unknown> | undefined;
  transport.close = async () => {
    if (transport.pid !== null) stopped ??= close().then(() => within(graceMs, exited));
    await stopped;
  };
  return {
    transport,
    label: `The server ${JSON.stringify(server.command)}`,
    lastWords: () => stderr.trim(),
    dispose: () => transport.close(),
  };
}

let serving: Promise<typeof import("@modelcontextprotocol/server/stdio")> | undefined;

async function openInProcess(factory: McpServerFactory): Promise<OpenedSource> {
  const { serveStdio } = await (serving ??= import("@modelcontextprotocol/server/stdio"));
  const [transport, serverEnd] = wirePair();
  let lastError = "";
  const onerror = (error: Error) => {
    lastError = messageOf(error);
  };
  const served = serveStdio(factory, { transport: serverEnd, onerror });
  return { transport, label: "The server", lastWords: () => lastError, dispose: () => served.close() };
}

async function openOwn(source: TransportServer, timeout: number): Promise<OpenedSource> {
  const made = (async () => source.transport())().catch((cause: unknown) => {
    throw new HostError("unreachable", `\`server.transport\` failed: ${messageOf(cause)}`, { cause });
  });
  if (await within(timeout, made)) return { transport: await made, label: "The server", lastWords: () => "" };
  made.then((late) => late.close()).catch(() => {});
  throw new HostError("timeout", "`server.transport` gave no transport in time.");
}

export async function openSource(source: ServerSource, timeout: number): Promise<OpenedSource> {
  if (typeof source === "function") return openInProcess(source);
  if ("url" in source) return openHttp(source);
  if ("command" in source) return openCommand(source);
  return openOwn(source, timeout);
}
