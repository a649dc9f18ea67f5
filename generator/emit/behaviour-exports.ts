import { posix } from "node:path";
import type { Spec } from "../spec/spec.js";

/** The modules of hand-written behaviour that an entry point re-exports, relative to its `index.ts`. */
export function behaviourExports(specs: readonly Spec[], entry: string): string[] {
  const folders = new Set(specs.flatMap(({ config }) => config.exports?.[entry] ?? []));
  return [...folders].map((folder) => `${posix.relative(entry, folder).replace(/^(?!\.)/, "./")}/index.js`);
}
