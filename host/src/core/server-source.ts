import { type Awaitable, HostError } from "@extgen/sdk/internal";
import type { Transport } from "@modelcontextprotocol/client";
import type { McpServerFactory } from "@modelcontextprotocol/server";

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
  /** Called when it has printed that it listens on a port, and left the handshake unanswered. The wait goes on. */
  onHttpSuspected?: () => void;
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
