/** Hands out each name once. One that is taken gets the first free number from 2, after `separator`. */
export class UniqueNames {
  /** For each name that is taken, the last number that was put after it. */
  readonly #numbers = new Map<string, number>();

  constructor(
    taken: Iterable<string> = [],
    private readonly separator = "",
  ) {
    for (const name of taken) this.#numbers.set(name, 1);
  }

  has(name: string): boolean {
    return this.#numbers.has(name);
  }

  claim(wanted: string): string {
    let number = this.#numbers.get(wanted) ?? 1;
    let name = wanted;
    while (this.#numbers.has(name)) name = `${wanted}${this.separator}${++number}`;
    this.#numbers.set(wanted, number).set(name, 1);
    return name;
  }
}

/** For ids, where a repeat gets `-2`, `-3` and so on. */
export const uniqueIds = (taken: Iterable<string> = []): UniqueNames => new UniqueNames(taken, "-");
