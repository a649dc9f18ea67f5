import { spawnSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { refreshCopies } from "../../generator/output/refresh-copies.js";
import { packagePath } from "../../generator/package-root.js";
import { buildAssets } from "./assets.js";
import { mirror } from "./mirror.js";

/** Compiles a package into its `dist/`, and resolves to whether it is free of type errors. */
async function compile(folder: string, addFiles?: (outDir: string) => Promise<void>): Promise<boolean> {
  // Beside `dist/`, so that the paths in source maps hold there too.
  const outDir = join(folder, `.dist-${process.pid}`);
  try {
    const tsc = packagePath("node_modules/typescript/bin/tsc");
    const { status } = spawnSync(process.execPath, [tsc, "-p", folder, "--outDir", outDir], {
      stdio: "inherit",
    });
    // 2 is for type errors, after which tsc has still emitted everything.
    if (status !== 0 && status !== 2) return false;
    await addFiles?.(outDir);
    mirror(outDir, join(folder, "dist"));
    return status === 0;
  } finally {
    rmSync(outDir, { recursive: true, force: true });
  }
}

/** Resolves to whether both packages are free of type errors. */
export async function buildPackages(): Promise<boolean> {
  await refreshCopies();
  const sdk = await compile(packagePath("generated/sdk"));
  const host = await compile(packagePath("host"), (outDir) => buildAssets(join(outDir, "assets")));
  return sdk && host;
}
