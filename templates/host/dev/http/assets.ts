import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export interface Assets {
  readonly script: string;
  readonly styles: string;
  /** Runs in an App's frame, before the App. */
  readonly frameScript: string;
}

async function bundle(entry: string): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
    entryPoints: [entry],
    bundle: true,
    write: false,
    format: "iife",
    // Strict mode keeps an App from reaching into the frame script through `caller`.
    banner: { js: '"use strict";' },
    jsx: "automatic",
    jsxImportSource: "preact",
    tsconfigRaw: {},
    logLevel: "silent",
  });
  return outputFiles.map(({ text }) => text).join("");
}

let built: Promise<Assets> | undefined;

/** Scripts come from beside this module, compiled or not. The compiler leaves style sheets in `src`. */
export function buildAssets(): Promise<Assets> {
  return (built ??= Promise.all([
    bundle("../page/main.js"),
    bundle("../../../src/dev/page/styles/index.css"),
    bundle("../frame/main.js"),
  ]).then(([script, styles, frameScript]) => ({ script, styles, frameScript })));
}
