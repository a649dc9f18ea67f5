/** Far above real data, and well below where `JSON.stringify` or `structuredClone` overflows the stack. */
export const maxDepth = 512;

export function isTooDeep(value: object, levelsLeft = maxDepth): boolean {
  if (levelsLeft === 0) return true;
  for (const item of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof item === "object" && item !== null && isTooDeep(item, levelsLeft - 1)) return true;
  }
  return false;
}
