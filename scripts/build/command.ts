import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, cpSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { packagePath } from "../../generator/package-root.js";
import { bundleCommand } from "./bundle.js";
import { mirror } from "./mirror.js";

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
  const { status, stderr } = spawnSync(process.execPath, [trainer, "generate", "--out", join(home, "out")]);
  // A spec with an error must not stop the build: it only makes the cache smaller.
  if (status !== 0)
    console.warn(`The command will start slowly, since its warm-up failed:\n${String(stderr)}`);
}

/** Bundles the `extgen` command into `dist/`. */
export async function buildCommand(scratch: string): Promise<void> {
  const dist = join(scratch, "dist");
  mkdirSync(dist);
  const { code, licences } = await bundleCommand();
  writeFileSync(join(dist, "third-party-licences.txt"), licences);
  const id = createHash("sha256").update(process.versions.v8).update(code).digest("hex").slice(0, 16);
  const cache = `extgen.${id}.cache`;
  writeFileSync(join(dist, "extgen.bundle.js"), `// ${cache}\n${code}`);
  await build({ entryPoints: [packagePath("generator/cli/launch.ts")], outdir: dist, format: "esm" });
  if (existsSync(packagePath("dist", cache))) copyFileSync(packagePath("dist", cache), join(dist, cache));
  else {
    for (const path of ["package.json", "LICENSE", "spec", "templates"])
      cpSync(packagePath(path), join(scratch, path), { recursive: true });
    warmUp(scratch);
  }
  mirror(dist, packagePath("dist"));
}
