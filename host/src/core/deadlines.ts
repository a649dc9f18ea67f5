import { type RequestOptions, SdkError, SdkErrorCode } from "@modelcontextprotocol/client";

export type Request<T> = (options: RequestOptions) => Promise<T>;

interface Watch {
  readonly controller: AbortController;
  readonly deadline: number;
  timer?: ReturnType<typeof setTimeout>;
}

export const longestTimer = 2 ** 31 - 1;
const recheckMs = 20;

/** Times requests out by real time, less the time in which the host itself was being waited for. */
export class Deadlines {
  readonly #timeout: number;
  #pauses = 0;
  #pausedAt = 0;
  #pausedTotal = 0;
  /** The last request's controller, unused. Making one costs a twentieth of a call. */
  #spare: AbortController | undefined;

  constructor(timeout: number) {
    this.#timeout = timeout;
  }

  async pausedFor<T>(work: () => T): Promise<Awaited<T>> {
    if (this.#pauses++ === 0) this.#pausedAt = performance.now();
    try {
      return await work();
    } finally {
      if (--this.#pauses === 0) this.#pausedTotal += performance.now() - this.#pausedAt;
    }
  }

  async within<T>(request: Request<T>, options: RequestOptions): Promise<T> {
    const { signal } = options;
    const controller = this.#spare ?? new AbortController();
    this.#spare = undefined;
    const watch: Watch = { controller, deadline: this.#elapsed + this.#timeout };
    this.#expireIn(this.#timeout, watch);
    const cancel = controller.abort.bind(controller, undefined);
    signal?.addEventListener("abort", cancel);
    try {
      return await request({ ...options, signal: controller.signal, timeout: longestTimer });
    } finally {
      clearTimeout(watch.timer);
      signal?.removeEventListener("abort", cancel);
      if (!controller.signal.aborted) this.#spare = controller;
    }
  }

  get #elapsed(): number {
    return (this.#pauses > 0 ? this.#pausedAt : performance.now()) - this.#pausedTotal;
  }

  #expireIn(milliseconds: number, watch: Watch): void {
    watch.timer = setTimeout(() => {
      const left = watch.deadline - this.#elapsed;
      if (left > 0) this.#expireIn(Math.max(left, recheckMs), watch);
      else watch.controller.abort(new SdkError(SdkErrorCode.RequestTimeout, "Request timed out"));
    }, milliseconds);
  }
}
