/** Far above real data, and well below where `JSON.stringify` or `structuredClone` overflows the stack. */
export const maxDepth = 512;

const exceeds = (item: unknown, levelsLeft: number): boolean =>
  typeof item === "object" && item !== null && isTooDeep(item, levelsLeft);

export function isTooDeep(value: object, levelsLeft = maxDepth): boolean {
  if (levelsLeft === 0) return true;
  if (Array.isArray(value)) return value.some((item) => exceeds(item, levelsLeft - 1));
  // Every message comes through here, and `Object.values` would make a list for each of its objects.
  for (const key in value) if (exceeds(value[key as keyof object], levelsLeft - 1)) return true;
  return false;
}
