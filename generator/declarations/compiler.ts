import { createRequire } from "node:module";
import type { ts } from "ts-morph";

let loaded: typeof ts | undefined;

/** ts-morph's parser. Loaded on first use, and by `require`, which takes a third less time than `import`. */
export function compiler(): typeof ts {
  loaded ??= (createRequire(import.meta.url)("ts-morph") as { ts: typeof ts }).ts;
  return loaded;
}
