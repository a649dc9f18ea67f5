import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { packagePath } from "../../../generator/package-root.js";

/** A module as an author would ship it: bundled for the browser and minified. */
export async function bundle(contents: string, alias: Record<string, string> = {}): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: packagePath() },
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

/** The gzip size in bytes of an App from `appPackage`, and what every export of the app client adds to it. */
export async function appSizes(appPackage: string): Promise<{ plain: number; added: number }> {
  const app = `export { App } from ${JSON.stringify(appPackage)};`;
  const sizeOf = async (code: string) => gzipSync(await bundle(code)).length;
  const [plain, extended] = await Promise.all([
    sizeOf(app),
    sizeOf(`${app} export * from "@extgen/sdk/app";`),
  ]);
  return { plain, added: extended - plain };
}
