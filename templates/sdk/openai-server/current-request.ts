import type { ServerContext } from "@modelcontextprotocol/server";

type Request = ServerContext["mcpReq"];

/** Stands for whichever request is waiting for a handler that outlives its first. Between rounds there is none. */
export class CurrentRequest {
  readonly #controller = new AbortController();
  /** More than one when a round is sent again before its answer. */
  #requests: Request[] = [];
  readonly #onAbort: (reason: unknown) => void;

  constructor(onAbort: (reason: unknown) => void) {
    this.#onAbort = onAbort;
  }

  /** What a handler's context has in place of the first request's own. */
  readonly members: Pick<Request, "signal" | "notify" | "log"> = {
    signal: this.#controller.signal,
    log: async (...args) => this.#requests.at(-1)?.log(...args),
    notify: async (notification) => {
      const request = this.#requests.at(-1);
      if (notification.method !== "notifications/progress") return request?.notify(notification);
      // Each round has a token of its own, or none.
      const progressToken = request?._meta?.progressToken;
      if (progressToken === undefined) return;
      return request?.notify({ ...notification, params: { ...notification.params, progressToken } });
    },
  };

  abort(reason: unknown): void {
    this.#onAbort(reason);
    this.#controller.abort(reason);
  }

  /** Follows `request` until `answer` settles. The handler is aborted when no request waits any more. */
  async follow<T>(request: Request, answer: Promise<T>): Promise<T> {
    const leave = () => {
      this.#requests = this.#requests.filter((other) => other !== request);
    };
    const cancel = () => {
      leave();
      if (this.#requests.length === 0) this.abort(request.signal.reason);
    };
    this.#requests.push(request);
    if (request.signal.aborted) cancel();
    request.signal.addEventListener("abort", cancel);
    try {
      return await answer;
    } finally {
      request.signal.removeEventListener("abort", cancel);
      leave();
    }
  }
}
