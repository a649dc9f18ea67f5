/** Real time, less the time in which the host itself was being waited for. */
export class Stopwatch {
  #pauses = 0;
  #pausedAt = 0;
  #pausedTotal = 0;

  get elapsed(): number {
    return (this.#pauses > 0 ? this.#pausedAt : performance.now()) - this.#pausedTotal;
  }

  async pausedFor<T>(work: () => T): Promise<Awaited<T>> {
    if (this.#pauses++ === 0) this.#pausedAt = performance.now();
    try {
      return await work();
    } finally {
      if (--this.#pauses === 0) this.#pausedTotal += performance.now() - this.#pausedAt;
    }
  }
}
