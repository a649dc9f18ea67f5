import { readFile } from "node:fs/promises";

/** What the build has bundled for the browser. The path holds from `src` as from `dist`. */
export const readAsset = (name: string): Promise<string> =>
  readFile(new URL(`../../../dist/assets/${name}`, import.meta.url), "utf8");
