import { Pairing } from "../extract/prose/pairing.js";
import type { Pair } from "./change.js";

export interface Matching<T> {
  pairs: Pair<T>[];
  /** What found no partner. */
  rest: Pair<T[]>;
}

type Key<T> = (item: T) => string | undefined;

/**
 * Pairs the items of two versions that have the same identity, and then what is left by each clue in
 * turn, wherever a clue picks out one item on each side.
 */
export function match<T>(items: Pair<readonly T[]>, identity: Key<T>, ...clues: Key<T>[]): Matching<T> {
  const pairing = new Pairing(items.old, items.new).by(identity);
  for (const clue of clues) pairing.by(clue, { alone: true });
  const [old, next] = pairing.left;
  return {
    pairs: pairing.pairs.map(([a, b]) => ({ old: a, new: b })),
    rest: { old: [...old], new: [...next] },
  };
}
