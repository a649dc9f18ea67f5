import { oncePer } from "../collections.js";
import type { Schema } from "../schema/schema.js";
import { childrenOf } from "../schema/walk.js";

/** Levels of nesting in one type, and links in one chain of aliases or base types. */
export const maxDepth = 100;
/** Parts of one type, once its utility types are written out. */
export const maxParts = 100_000;

/** Named types that one `extends` clause or utility type draws on, directly or not. */
export const maxSources = 1000;

export const tooDeep = `is nested more than ${maxDepth} levels deep`;
export const tooMany = `expands to more than ${maxParts} parts`;

interface Size {
  depth: number;
  parts: number;
}

// Utility types share subschemas, so a walk without memory could take exponential time.
const sizeOf = oncePer((schema: Schema): Size => {
  const size = { depth: 1, parts: 1 };
  for (const child of childrenOf(schema)) {
    const { depth, parts } = sizeOf(child);
    size.depth = Math.max(size.depth, depth + 1);
    size.parts += parts;
  }
  return size;
});

/** The limit that `schema` is past, if any. */
export function excessOf(schema: Schema): string | undefined {
  const { depth, parts } = sizeOf(schema);
  if (depth > maxDepth) return tooDeep;
  return parts > maxParts ? tooMany : undefined;
}
