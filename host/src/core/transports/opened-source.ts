import type { Transport } from "@modelcontextprotocol/client";

/** A transport to a server, with what only its kind can know about a failure. */
export interface OpenedSource {
  readonly transport: Transport;
  /** Names the server in a message. */
  readonly label: string;
  /** What the server said on the side, which may explain a failure. */
  lastWords?(): string;
  /** Why the last redirect was not followed. */
  redirect?(): string | undefined;
  /** How its process ended, such as "code 1". */
  exit?(): string | undefined;
  /** Runs before the connection closes. */
  leave?(): Promise<unknown>;
  /** Runs after it. */
  dispose?(): Promise<unknown>;
}

export const graceMs = 1000;

/** Far above what a host accepts, so that an App which is too large can still be measured. */
export const maxMessageBytes = 32 * 1024 * 1024;
