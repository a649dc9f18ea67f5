import { isRecord } from "./slot-access.js";

const withSortedKeys = (_key: string, value: unknown): unknown =>
  isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** The same text for equal JSON values, whatever the order of their keys. */
export const canonicalJson = (value: unknown): string => JSON.stringify(value, withSortedKeys);
