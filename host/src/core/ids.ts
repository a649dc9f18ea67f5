/** Makes an id for a thing of the given kind, such as `view` or `lease`. */
export type Ids = (kind: string) => string;

/** `view-1`, `view-2`, `lease-1` and so on. */
export function countingIds(): Ids {
  const counts = new Map<string, number>();
  return (kind) => {
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    return `${kind}-${count}`;
  };
}
