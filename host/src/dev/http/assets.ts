import { readFile } from "node:fs/promises";

export interface Assets {
  readonly script: string;
  readonly styles: string;
  /** Runs in an App's frame, before the App. */
  readonly frameScript: string;
}

/** The path holds from `src` as from `dist`. */
const readAsset = (name: string) =>
  readFile(new URL(`../../../dist/assets/${name}`, import.meta.url), "utf8");

/** What the build has bundled for the browser. */
export async function readAssets(): Promise<Assets> {
  const [script, styles, frameScript] = await Promise.all([
    readAsset("page.js"),
    readAsset("page.css"),
    readAsset("frame.js"),
  ]);
  return { script, styles, frameScript };
}
