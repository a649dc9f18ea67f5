import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";

export const root = fileURLToPath(new URL("../../../", import.meta.url));

export const run = (command, ...args) =>
  promisify(execFile)(process.execPath, [join(root, command), ...args]).catch((error) => {
    throw new Error(`${error.stdout}${error.stderr}`);
  });

/** A folder from which the project's dependencies resolve. */
export function scratchFolder() {
  const path = mkdtempSync(join(tmpdir(), "extgen-host-"));
  symlinkSync(join(root, "node_modules"), join(path, "node_modules"), "junction");
  return { path, remove: () => rmSync(path, { recursive: true }) };
}

/** Resolves the SDK to the one that was generated into `out`. */
export const sdkIn = (out) => ({
  name: "generated-sdk",
  setup: ({ onResolve }) =>
    onResolve({ filter: /^@extgen\/sdk\// }, ({ path }) => ({
      path: join(out, "sdk/src", path.slice("@extgen/sdk/".length), "index.ts"),
    })),
});

/** Runs `extgen generate` with `args`, and imports the host package that it wrote. */
export async function generateHost(folder, ...args) {
  const out = join(folder, "out");
  const outfile = join(folder, "host.mjs");
  await run(
    "node_modules/tsx/dist/cli.mjs",
    join(root, "generator/cli/main.ts"),
    "generate",
    ...args,
    "--out",
    out,
  );
  const entryPoints = [join(out, "host/src/index.ts")];
  await build({
    entryPoints,
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    plugins: [sdkIn(out)],
  });
  return import(outfile);
}
