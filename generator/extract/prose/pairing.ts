import { groupBy } from "../../collections.js";

export type Side = 0 | 1;

/** Pairs off the items of two lists in rounds, each round taking from what the earlier ones left. */
export class Pairing<Item> {
  readonly pairs: [old: Item, next: Item][] = [];
  readonly left: [old: Set<Item>, next: Set<Item>];

  constructor(old: Iterable<Item>, next: Iterable<Item>) {
    this.left = [new Set(old), new Set(next)];
  }

  /** Does nothing when either is taken. */
  pair(old: Item, next: Item): void {
    if (!this.left[0].has(old) || !this.left[1].has(next)) return;
    this.left[0].delete(old);
    this.left[1].delete(next);
    this.pairs.push([old, next]);
  }

  /** The items that are left, for each key that both sides have. An item with no key is passed over. */
  groups(keyOf: (item: Item, side: Side) => string | undefined): [old: Item[], next: Item[]][] {
    const next = groupBy(this.left[1], (item) => keyOf(item, 1));
    return [...groupBy(this.left[0], (item) => keyOf(item, 0))].flatMap(([key, old]) => {
      const others = next.get(key);
      return key !== undefined && others ? [[old, others]] : [];
    });
  }

  /** Pairs items with the same key, in their order. With `alone`, only where each side has just one. */
  by(keyOf: (item: Item, side: Side) => string | undefined, { alone = false } = {}): this {
    for (const [old, next] of this.groups(keyOf)) {
      if (alone && old.length + next.length > 2) continue;
      for (const [index, item] of old.entries()) {
        const other = next[index];
        if (other !== undefined) this.pair(item, other);
      }
    }
    return this;
  }
}
