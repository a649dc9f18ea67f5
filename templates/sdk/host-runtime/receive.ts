import type { Client, Result } from "@modelcontextprotocol/client";
import type { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { toWireError } from "./host-error.js";

export interface Incoming {
  readonly kind: "request" | "notification";
  readonly method: string;
  /** As sent: nothing is checked or stripped. */
  readonly params: unknown;
  readonly signal: AbortSignal;
}

export type Receiver = (message: Incoming) => unknown;

/** Takes every message that has no handler. The official handlers would strip a spec's keys. */
export function receive(connection: AppBridge | Client, receiver: Receiver): void {
  connection.fallbackRequestHandler = async ({ method, params }, { mcpReq }) => {
    try {
      return (await receiver({ kind: "request", method, params, signal: mcpReq.signal })) as Result;
    } catch (error) {
      throw toWireError(error);
    }
  };
  connection.fallbackNotificationHandler = async ({ method, params }) => {
    await receiver({ kind: "notification", method, params, signal: new AbortController().signal });
  };
}
