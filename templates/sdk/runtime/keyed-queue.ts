/** Runs the tasks that share a key one after another, in the order of asking. */
export class KeyedQueue {
  readonly #last = new Map<unknown, Promise<unknown>>();

  run<T>(key: unknown, task: () => Promise<T>): Promise<T> {
    const outcome = (this.#last.get(key) ?? Promise.resolve()).then(task);
    const release = () => this.#last.get(key) === done && this.#last.delete(key);
    const done: Promise<unknown> = outcome.then(release, release);
    this.#last.set(key, done);
    return outcome;
  }
}
