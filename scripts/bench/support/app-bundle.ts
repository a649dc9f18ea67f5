import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { packagePath } from "../../../generator/package-root.js";

/** A module as an author would ship it: bundled for the browser and minified. */
export async function bundle(contents: string, alias: Record<string, string> = {}): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: packagePath() },
    external: ["react"],
    tsconfig: packagePath("tsconfig.json"),
    alias: { "@extgen/sdk/app": packagePath("generated/sdk/src/app/index.ts"), ...alias },
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}

/** The gzip size in bytes of a module and all that it imports. */
export const gzipSize = async (code: string): Promise<number> => gzipSync(await bundle(code)).length;
