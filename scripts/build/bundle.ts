import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ownStandard } from "../../generator/emit/client/own-standard.js";
import { precompiledLayouts } from "../../generator/emit/render.js";
import { packagePath } from "../../generator/package-root.js";

function licencesOf(inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  return [...folders]
    .sort()
    .flatMap((folder) =>
      readdirSync(folder)
        .filter((file) => /^licen[cs]e/i.test(file))
        .map(
          (file) =>
            `# ${folder.replace(/.*node_modules\//, "")}\n\n${readFileSync(join(folder, file), "utf8")}`,
        ),
    )
    .join("\n");
}

/** `code` is the whole command as one function expression, for `launch` to call. */
export async function bundleCommand(): Promise<{ code: string; licences: string }> {
  const { outputFiles, metafile } = await build({
    entryPoints: [packagePath("generator/cli/main.ts")],
    bundle: true,
    write: false,
    metafile: true,
    minify: !process.env.EXTGEN_DEBUG,
    platform: "node",
    target: "node20.19",
    format: "cjs",
    mainFields: ["module", "main"],
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__bundleUrl", BUILT_STANDARD_HALF: JSON.stringify(await ownStandard()) },
    banner: {
      js: `(function (require, __bundleUrl, __filename, __dirname) {
        const BUILT_LAYOUTS = ${precompiledLayouts()};`,
    },
    footer: { js: "})" },
    alias: { prettier: packagePath("scripts/build/no-prettier.ts") },
  });
  const code = outputFiles.map((file) => file.text).join("");
  return { code, licences: licencesOf(Object.keys(metafile.inputs)) };
}
