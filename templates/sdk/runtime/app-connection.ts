import { anyResult } from "./any-result.js";
import { type AppLike, type AppProtocol, inboxOf, type Params } from "./app-inbox.js";
import { type ErrorCode, ExtensionError } from "./errors.js";
import { guarded, type Report } from "./live.js";
import { isRecord, valueAt } from "./slot-access.js";

/** The codes of the errors that any app client may throw. */
export type AppErrorCode = ErrorCode | "not-connected" | "request-failed" | "aborted";

export interface RequestOptions {
  signal?: AbortSignal;
  /** In milliseconds. `App` defaults to one minute. */
  timeout?: number;
  onprogress?: (progress: { progress: number; total?: number; message?: string }) => void;
  resetTimeoutOnProgress?: boolean;
}

/** An app's link to its host, the same on every version of `App`. */
export interface Connection {
  readonly app: AppProtocol;
  /** Takes the errors that have no caller to go to. */
  readonly report: Report;
  /** Whether the host advertises something at `path` of its capabilities. Unknown until the app has connected. */
  advertises(path: readonly string[]): boolean | undefined;
  /** Throws unless the app has connected and, when `path` is given, the host advertises it. */
  require(method: string, path?: readonly string[]): void;
  request(method: string, params: unknown, options?: RequestOptions): Promise<Params>;
  /** Listens for a notification until the returned function is called. `replay` starts with the last one. */
  listen(this: void, method: string, listener: (params: Params) => unknown, replay?: boolean): () => void;
}

export const methodNotFound = -32601;

export function connectionOf(official: AppLike, report: Report): Connection {
  const app = official as AppProtocol;
  const { latest, listeners } = inboxOf(app);

  function advertises(path: readonly string[]) {
    const capabilities = app.getHostCapabilities();
    return capabilities && (valueAt(capabilities, path) ?? false) !== false;
  }

  return {
    app,
    report,
    advertises,
    require(method, path) {
      if (!app.transport || !app.getHostCapabilities()) {
        throw new ExtensionError("not-connected", `Await app.connect() before ${method}`);
      }
      if (path && !advertises(path)) {
        const message = `${method} needs ${path.join(".")}, which the host does not advertise`;
        throw new ExtensionError("unsupported", message, { rule: "capability-required" });
      }
    },
    async request(method, params, options) {
      try {
        const result = await app.request({ method, params }, anyResult, options);
        return isRecord(result) ? result : {};
      } catch (cause) {
        const unknownMethod = valueAt(cause, ["code"]) === methodNotFound;
        const code = options?.signal?.aborted ? "aborted" : unknownMethod ? "unsupported" : "request-failed";
        throw new ExtensionError(code, `${method} failed: ${String(cause)}`, { cause });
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
  };
}
