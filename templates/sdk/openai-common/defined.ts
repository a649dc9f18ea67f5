/**
 * `value` without its undefined keys. The compiler checks the keys of `defined<T>({ key })`, where it
 * would miss a renamed one in a conditional spread.
 */
export function defined<T extends object>(value: T): T {
  const result: Partial<T> = {};
  for (const key in value) if (value[key] !== undefined) result[key] = value[key];
  return result as T;
}
