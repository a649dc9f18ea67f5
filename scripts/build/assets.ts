import { build } from "esbuild";
import { packagePath } from "../../generator/package-root.js";

/** Bundles the preview's page, and the script that it puts into each App's frame. */
export async function buildAssets(outdir: string): Promise<void> {
  await build({
    absWorkingDir: packagePath("host/src/dev"),
    entryPoints: [
      { in: "page/main.tsx", out: "page" },
      { in: "page/styles/index.css", out: "page" },
      { in: "frame/main.ts", out: "frame" },
    ],
    outdir,
    bundle: true,
    format: "iife",
    // Strict mode keeps an App from reaching into the frame script through `caller`.
    banner: { js: '"use strict";' },
    jsx: "automatic",
    jsxImportSource: "preact",
    tsconfigRaw: {},
  });
}
