/** Taken at load, so that a test runner's fake timers don't stop a host. */
const realTimeout = setTimeout;
const clearRealTimeout = clearTimeout;

export const pause = (milliseconds: number): Promise<void> =>
  new Promise((resolve) => realTimeout(resolve, milliseconds));

/** Runs `work` in the next task, unless the returned function is called first. */
export function soon(work: () => void): () => void {
  const timer = realTimeout(work, 0);
  return () => clearRealTimeout(timer);
}

/** Whether `promise` resolves in time. It leaves no timer behind. */
export async function within(milliseconds: number, promise: Promise<unknown>): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<false>((resolve) => {
    timer = setTimeout(resolve, milliseconds, false);
  });
  return Promise.race([promise.then(() => true), late]).finally(() => clearTimeout(timer));
}

/** Lets any number of callers wait for the next `wake`. */
export class Waiters {
  readonly #waiting = new Set<() => void>();

  /** Whether it came in time. */
  async wait(milliseconds: number): Promise<boolean> {
    let waiter = () => {};
    const woken = new Promise<void>((resolve) => this.#waiting.add((waiter = resolve)));
    return within(milliseconds, woken).finally(() => this.#waiting.delete(waiter));
  }

  wake(): void {
    for (const waiter of this.#waiting) waiter();
  }
}
