/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export const distinct = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

interface Memory<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

function remembering<Key, Value>(known: Memory<Key, Value>, compute: (key: Key) => Value) {
  return (key: Key): Value => {
    let value = known.get(key);
    if (value === undefined) known.set(key, (value = compute(key)));
    return value;
  };
}

/** `compute`, run once for each object while that lives. */
export const oncePer = <Key extends object, Value>(compute: (key: Key) => Value) =>
  remembering(new WeakMap<Key, Value>(), compute);

/** `compute`, run once for each text. For texts that recur, such as words: none is ever forgotten. */
export const oncePerText = <Value>(compute: (text: string) => Value) =>
  remembering(new Map<string, Value>(), compute);
