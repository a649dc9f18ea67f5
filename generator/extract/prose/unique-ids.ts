/** Hands out each id once. A repeat gets `-2`, `-3` and so on. */
export class UniqueIds {
  readonly #repeats = new Map<string, number>();

  constructor(taken: Iterable<string> = []) {
    for (const id of taken) this.#repeats.set(id, 1);
  }

  claim(wanted: string): string {
    let id = wanted;
    while (this.#repeats.has(id)) {
      const count = (this.#repeats.get(wanted) ?? 1) + 1;
      this.#repeats.set(wanted, count);
      id = `${wanted}-${count}`;
    }
    this.#repeats.set(id, 1);
    return id;
  }
}
