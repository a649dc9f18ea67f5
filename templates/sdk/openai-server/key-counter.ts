/** Gives the forms or steps of one run distinct keys, which are the same in each run that keeps their order. */
export class KeyCounter {
  readonly #used = new Set<string>();
  readonly #counts = new Map<string, number>();

  /** `wanted` if it is free, or else `stem` with the next number. */
  claim(wanted: string, stem = wanted): string {
    let key = wanted;
    let count = this.#counts.get(stem) ?? 1;
    while (this.#used.has(key)) key = `${stem}-${++count}`;
    this.#counts.set(stem, count);
    this.#used.add(key);
    return key;
  }
}
