import { groupBy } from "../collections.js";
import { bothSides, type Pair } from "./change.js";

export interface Matching<T> {
  pairs: Pair<T>[];
  /** What found no partner. */
  rest: Pair<T[]>;
}

type Key<T> = (item: T) => string;

function pairBy<T>(items: Pair<readonly T[]>, keyOf: Key<T>, most: number): Matching<T> {
  const groups = bothSides((side) => groupBy(items[side], keyOf));
  const pairs = [...groups.old].flatMap(([key, olds]) => {
    const news = groups.new.get(key) ?? [];
    if (olds.length > most || news.length > most) return [];
    return olds.flatMap((old, index) => news.slice(index, index + 1).map((next) => ({ old, new: next })));
  });
  const rest = bothSides((side) => {
    const taken = new Set(pairs.map((pair) => pair[side]));
    return items[side].filter((item) => !taken.has(item));
  });
  return { pairs, rest };
}

/** Pairs the items of two versions that have the same identity. Several with one identity pair off in order. */
export const match = <T>(items: Pair<readonly T[]>, identity: Key<T>): Matching<T> =>
  pairBy(items, identity, Infinity);

/** Pairs what is left by each clue in turn, wherever a clue picks out one item on each side. */
export function guess<T>(start: Matching<T>, ...clues: Key<T>[]): Matching<T> {
  return clues.reduce((sofar, clue) => {
    const { pairs, rest } = pairBy(sofar.rest, clue, 1);
    return { pairs: [...sofar.pairs, ...pairs], rest };
  }, start);
}
