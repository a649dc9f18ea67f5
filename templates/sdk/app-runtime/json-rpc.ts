import { messageOf } from "../runtime/errors.js";
import { guarded, type Report } from "../runtime/live.js";
import { isRecord, valueAt } from "../runtime/slot-access.js";
import type { Params } from "./inbox.js";

export interface Message {
  id?: unknown;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: unknown;
}

/** Carries JSON-RPC messages. Every transport of the official MCP packages is one. */
export interface Transport {
  start(): Promise<void>;
  send(message: object): Promise<void>;
  close(): Promise<void>;
  onmessage?(this: void, message: object, extra?: never): void;
  onclose?(this: void): void;
}

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

export interface RequestOptions {
  signal?: AbortSignal;
  /** In milliseconds. The default is one minute, and for a tool call there is none. */
  timeout?: number;
  onprogress?: (progress: Progress) => void;
  resetTimeoutOnProgress?: boolean;
}

/** A timer that is set for longer fires at once. */
export const longestTimeout = 2 ** 31 - 1;

export const methodNotFound = -32601;
export const invalidParams = -32602;
const internalError = -32603;

export const rpcError = (code: number, message: string) => Object.assign(new Error(message), { code });

export const refuseMethod = () => Promise.reject(rpcError(methodNotFound, "Method not found"));

interface Handlers {
  onNotification(method: string, params: Params): void;
  onRequest(method: string, params: unknown): Promise<unknown>;
  onClose(): void;
  report: Report;
}

interface Pending {
  resolve(result: unknown): void;
  reject(error: unknown): void;
  progress(progress: Progress): void;
}

/** The app's end of JSON-RPC, with MCP's progress and cancellation. The official one brings zod with it. */
export function jsonRpcPeer(transport: Transport, handlers: Handlers) {
  const { report } = handlers;
  const pending = new Map<unknown, Pending>();
  let lastId = 0;

  const send = async (message: Message) => transport.send({ jsonrpc: "2.0", ...message });
  const notify = (method: string, params: unknown) => send({ method, params });

  async function answer(id: unknown, method: string, params: unknown) {
    try {
      await send({ id, result: await handlers.onRequest(method, params) });
    } catch (error) {
      const code = valueAt(error, ["code"]);
      await send({
        id,
        error: { code: Number.isInteger(code) ? code : internalError, message: messageOf(error) },
      });
    }
  }

  transport.onmessage = ({ id, method, params, result, error }: Message) => {
    const fields = isRecord(params) ? params : {};
    if (!method) {
      if (error) pending.get(id)?.reject(Object.assign(new Error(), error));
      else pending.get(id)?.resolve(result);
    } else if (id !== undefined) answer(id, method, params).catch(report);
    else if (method === "notifications/progress") {
      const { progressToken, ...progress } = fields;
      pending.get(progressToken)?.progress(progress as unknown as Progress);
    } else handlers.onNotification(method, fields);
  };

  transport.onclose = () => {
    handlers.onClose();
    for (const request of pending.values()) request.reject(new Error("Connection closed"));
  };

  async function request(method: string, params: unknown, options: RequestOptions = {}) {
    const { signal, timeout = 60_000, onprogress, resetTimeoutOnProgress } = options;
    signal?.throwIfAborted();
    const id = ++lastId;
    let timer: ReturnType<typeof setTimeout> | undefined;

    function cancel(reason: unknown) {
      pending.get(id)?.reject(reason);
      notify("notifications/cancelled", { requestId: id, reason: messageOf(reason) }).catch(report);
    }
    function startTimer() {
      clearTimeout(timer);
      timer = setTimeout(() => cancel(new Error("Request timed out")), Math.min(timeout, longestTimeout));
    }
    function progress(update: Progress) {
      if (resetTimeoutOnProgress) startTimer();
      if (onprogress) guarded(onprogress, update, report);
    }
    const abort = () => cancel(signal?.reason);

    try {
      return await new Promise((resolve, reject) => {
        pending.set(id, { resolve, reject, progress });
        signal?.addEventListener("abort", abort);
        startTimer();
        const given = params as { _meta?: object };
        const sent = onprogress ? { ...given, _meta: { ...given._meta, progressToken: id } } : given;
        send({ id, method, params: sent }).catch(reject);
      });
    } finally {
      pending.delete(id);
      signal?.removeEventListener("abort", abort);
      clearTimeout(timer);
    }
  }

  return { request, notify };
}
