/** The newest items of a sequence. */
export class Ring<T> {
  readonly #size: number;
  #items: T[] = [];
  #count = 0;

  constructor(size: number) {
    this.#size = size;
  }

  get dropped(): number {
    return this.#count - this.#items.length;
  }

  push(item: T): void {
    if (this.#size > 0) this.#items[this.#count % this.#size] = item;
    this.#count++;
  }

  /** Oldest first. */
  toArray(): T[] {
    const oldest = this.#count % this.#size;
    return [...this.#items.slice(oldest), ...this.#items.slice(0, oldest)];
  }

  clear(): void {
    this.#items = [];
    this.#count = 0;
  }
}
