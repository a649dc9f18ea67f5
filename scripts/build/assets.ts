import { build } from "esbuild";
import { packagePath } from "../../generator/package-root.js";

/** Bundles the preview's pages, and the script that it puts into each App's frame. */
export async function buildAssets(outdir: string): Promise<void> {
  await build({
    absWorkingDir: packagePath("host/src/dev"),
    entryPoints: [
      { in: "page/main.tsx", out: "page" },
      { in: "page/styles/index.css", out: "page" },
      { in: "page/bare.ts", out: "bare" },
      { in: "page/styles/bare.css", out: "bare" },
      { in: "frame/main.ts", out: "frame" },
    ],
    outdir,
    bundle: true,
    format: "iife",
    // The frame script must be one line, so that an App's own lines keep their numbers.
    minifyWhitespace: true,
    jsx: "automatic",
    jsxImportSource: "preact",
    tsconfigRaw: {},
  });
}
