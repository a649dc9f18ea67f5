export interface Keeping {
  /** Whose entry it is. When the map is full, the owner with the most entries loses their oldest. */
  owner: string;
  ttlMs: number;
  maxSize: number;
  onDrop?: (reason: "expired" | "full") => void;
}

/** A map that is bounded in time and in size, where one owner can't crowd out the others. */
export class ExpiringMap<Value> {
  readonly #entries = new Map<string, Keeping & { value: Value; timer: NodeJS.Timeout }>();
  readonly #keysByOwner = new Map<string, Set<string>>();

  get(key: string): Value | undefined {
    return this.#entries.get(key)?.value;
  }

  /** `key` must be new. */
  add(key: string, value: Value, keeping: Keeping): void {
    while (this.#entries.size >= keeping.maxSize) this.#evict();
    const timer = setTimeout(() => this.#drop(key, "expired"), keeping.ttlMs).unref();
    this.#entries.set(key, { ...keeping, value, timer });
    this.#keysByOwner.set(
      keeping.owner,
      (this.#keysByOwner.get(keeping.owner) ?? new Set<string>()).add(key),
    );
  }

  /** Removes the entry, and gives its value. */
  take(key: string): Value | undefined {
    const entry = this.#entries.get(key);
    if (!entry) return undefined;
    clearTimeout(entry.timer);
    this.#entries.delete(key);
    const keys = this.#keysByOwner.get(entry.owner);
    keys?.delete(key);
    if (keys?.size === 0) this.#keysByOwner.delete(entry.owner);
    return entry.value;
  }

  #evict(): void {
    const [oldest] = [...this.#keysByOwner.values()].reduce((most, keys) =>
      keys.size > most.size ? keys : most,
    );
    if (oldest !== undefined) this.#drop(oldest, "full");
  }

  #drop(key: string, reason: "expired" | "full"): void {
    const onDrop = this.#entries.get(key)?.onDrop;
    this.take(key);
    onDrop?.(reason);
  }
}
