import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { packagePath } from "../../generator/package-root.js";
import { mirror } from "./mirror.js";

/** One function expression, for `launch` to call. */
async function bundle(): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [packagePath("generator/cli/main.ts")],
    bundle: true,
    write: false,
    minify: true,
    platform: "node",
    target: "node20.19",
    format: "cjs",
    mainFields: ["module", "main"],
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__bundleUrl" },
    banner: { js: "(function (require, __bundleUrl, __filename, __dirname) {" },
    footer: { js: "})" },
  });
  const text = outputFiles.map((file) => file.text).join("");
  // esbuild leaves other characters in regular expressions, and V8 reads pure ASCII twice as fast.
  return text.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** V8 caches the functions that have run, so the cache is taken at the end of a real `generate`. */
function warmUp(home: string): void {
  const trainer = join(home, "warm-up.js");
  writeFileSync(
    trainer,
    `import { writeFileSync } from "node:fs";
     import { launch } from ${JSON.stringify(pathToFileURL(join(home, "dist/launch.js")))};
     const { script, cacheUrl } = launch();
     process.on("exit", () => writeFileSync(cacheUrl, script.createCachedData()));`,
  );
  // A spec with an error only makes the cache smaller, and is for `generate` to report.
  spawnSync(process.execPath, [trainer, "generate", "--out", join(home, "out")], { stdio: "ignore" });
}

/** Bundles the `extgen` command into `dist/`. */
export async function buildCommand(scratch: string): Promise<void> {
  const dist = join(scratch, "dist");
  mkdirSync(dist);
  const code = await bundle();
  const id = createHash("sha256").update(process.versions.v8).update(code).digest("hex").slice(0, 16);
  const cache = `extgen.${id}.cache`;
  writeFileSync(join(dist, "extgen.bundle.js"), `// ${cache}\n${code}`);
  await build({ entryPoints: [packagePath("generator/cli/launch.ts")], outdir: dist, format: "esm" });
  if (existsSync(packagePath("dist", cache))) copyFileSync(packagePath("dist", cache), join(dist, cache));
  else {
    for (const path of ["package.json", "spec", "templates"])
      cpSync(packagePath(path), join(scratch, path), { recursive: true });
    warmUp(scratch);
  }
  mirror(dist, packagePath("dist"));
}
