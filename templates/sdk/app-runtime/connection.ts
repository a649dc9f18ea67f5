import { type ErrorCode, ExtensionError, messageOf } from "../runtime/errors.js";
import { guarded, type Report } from "../runtime/live.js";
import { isRecord, valueAt } from "../runtime/slot-access.js";
import type { Inbox, Params, Responder } from "./inbox.js";
import { methodNotFound, type RequestOptions } from "./json-rpc.js";

/** The codes of the errors that any app client may throw. */
export type AppErrorCode = ErrorCode | "not-connected" | "request-failed" | "cancelled" | "aborted";

/** All that differs between `connectApp` and `extendApp`. */
export interface Channel {
  readonly inbox: Inbox;
  /** Both are `undefined` until the host has answered the handshake. */
  hostCapabilities(this: void): object | undefined;
  hostInfo(this: void): object | undefined;
  isOpen(): boolean;
  request(method: string, params: unknown, options?: RequestOptions): Promise<unknown>;
  notify(method: string, params: unknown): Promise<void>;
  /** Called when the inbox gains a responder. */
  routeRequests?(): void;
  close(this: void): Promise<void>;
}

/** An app's link to its host, as the clients of the specs use it. */
export interface Connection {
  readonly channel: Channel;
  /** Takes the errors that have no caller to go to. */
  readonly report: Report;
  /** Whether the host advertises something at `path` of its capabilities. Unknown until the app has connected. */
  advertises(path: readonly string[]): boolean | undefined;
  /** Throws unless the app has connected and, when `path` is given, the host advertises it. */
  require(method: string, path?: readonly string[]): void;
  request(method: string, params: unknown, options?: RequestOptions): Promise<Params>;
  /** Listens for a notification until the returned function is called. `replay` starts with the last one. */
  listen(this: void, method: string, listener: (params: Params) => unknown, replay?: boolean): () => void;
  /** Answers a request until the returned function is called. */
  answer(responder: Responder): () => void;
}

export const unsupported = (message: string) =>
  new ExtensionError("unsupported", message, { rule: "capability-required" });

export function createConnection(channel: Channel, report: Report): Connection {
  const { latest, listeners, responders } = channel.inbox;

  function advertises(path: readonly string[]) {
    const capabilities = channel.hostCapabilities();
    return capabilities && (valueAt(capabilities, path) ?? false) !== false;
  }

  return {
    channel,
    report,
    advertises,
    require(method, path) {
      if (!channel.isOpen() || !channel.hostCapabilities())
        throw new ExtensionError("not-connected", `${method} needs a connected app`);
      if (path && !advertises(path))
        throw unsupported(`${method} needs ${path.join(".")}, which the host does not advertise`);
    },
    async request(method, params, options) {
      try {
        const result = await channel.request(method, params, options);
        return isRecord(result) ? result : {};
      } catch (cause) {
        const unknownMethod = valueAt(cause, ["code"]) === methodNotFound;
        const code = options?.signal?.aborted ? "aborted" : unknownMethod ? "unsupported" : "request-failed";
        throw new ExtensionError(code, `${method} failed: ${messageOf(cause)}`, { cause });
      }
    },
    listen(method, listener, replay) {
      const receive = (received: string, params: Params | undefined) => {
        if (params && received === method && listeners.has(receive)) guarded(listener, params, report);
      };
      listeners.add(receive);
      if (replay) receive(method, latest.get(method));
      return () => void listeners.delete(receive);
    },
    answer(responder) {
      responders.add(responder);
      channel.routeRequests?.();
      return () => void responders.delete(responder);
    },
  };
}
