import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { packagePath } from "../../generator/package-root.js";

/** The sources load their heaviest libraries on first use, in a way that esbuild would not follow. */
const lazyLibraries: Plugin = {
  name: "lazy-libraries",
  setup(plugin) {
    plugin.onLoad({ filter: /[\\/]generator[\\/].*\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replaceAll("createRequire(import.meta.url)(", "require("),
      loader: "ts",
    }));
  },
};

/** json-schema-to-typescript imports Prettier even when, as here, it formats nothing. */
const withoutPrettier: Plugin = {
  name: "without-prettier",
  setup(plugin) {
    plugin.onResolve({ filter: /^prettier$/ }, ({ path }) => ({ path, namespace: "unused" }));
    plugin.onLoad({ filter: /^/, namespace: "unused" }, () => ({ contents: "" }));
  },
};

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

/** `code` is the whole command as one function expression in ASCII, for `launch` to call. */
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
    define: { "import.meta.url": "__bundleUrl" },
    banner: { js: "(function (require, __bundleUrl, __filename, __dirname) {" },
    footer: { js: "})" },
    plugins: [lazyLibraries, withoutPrettier],
  });
  const text = outputFiles.map((file) => file.text).join("");
  // esbuild leaves other characters in regular expressions, and ASCII needs no decoding.
  const code = text.replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return { code, licences: licencesOf(Object.keys(metafile.inputs)) };
}
