import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { refreshCopies } from "../../generator/output/refresh-copies.js";
import { packagePath } from "../../generator/package-root.js";
import { mirror } from "./mirror.js";

/** Compiles both packages into their `dist/`. Resolves to whether they are free of type errors. */
export async function buildPackages(scratch: string): Promise<boolean> {
  await refreshCopies();
  const statuses = ["sdk", "host"].map((name) => {
    const [folder, outDir] = [packagePath("generated", name), join(scratch, name)];
    const tsc = packagePath("node_modules/typescript/bin/tsc");
    const { status } = spawnSync(process.execPath, [tsc, "-p", folder, "--outDir", outDir], {
      stdio: "inherit",
    });
    // 2 is for type errors, after which tsc has still emitted everything.
    if (status === 0 || status === 2) mirror(outDir, join(folder, "dist"));
    return status;
  });
  return statuses.every((status) => status === 0);
}
