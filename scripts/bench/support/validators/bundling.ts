import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { packagePath } from "../../../../generator/package-root.js";

/** `source` with all that it reaches, as one minified module. */
export function bundle(source: string): string {
  const stdin = { contents: source, resolveDir: packagePath(".") };
  const { outputFiles } = buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false });
  return outputFiles.map((file) => file.text).join("");
}

export const gzipBytes = (text: string): number => gzipSync(text, { level: 9 }).length;

export const exporting = (names: readonly string[]): string =>
  `export { ${names.join(", ")} } from "./generated/sdk/src/openai/index.ts";`;

let loaded = 0;

/** A copy of its own each time, so that the engine learns nothing about it from another contender. */
export const load = <Module>(code: string): Promise<Module> =>
  import(`data:text/javascript,${encodeURIComponent(`${code}\n// ${loaded++}`)}`);
