import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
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

export const generatePackage = (out, ...args) =>
  run(
    "node_modules/tsx/dist/cli.mjs",
    join(root, "generator/cli/main.ts"),
    "generate",
    ...args,
    "--out",
    out,
  );

/** Runs `extgen generate` with `args`, and imports the hosts over that SDK, or for a user's spec its stubs. */
export async function generateHost(folder, ...args) {
  await generatePackage(join(folder, "out"), ...args);
  return importOver(folder, args[0].startsWith("--") ? join(root, "host/src/index.ts") : "@extgen/sdk/host");
}

/** Imports a module with the SDK that was generated in `folder` under it. */
export async function importOver(folder, module) {
  const outfile = join(folder, `${randomUUID()}.mjs`);
  await build({
    stdin: { contents: `export * from ${JSON.stringify(module)};`, resolveDir: folder },
    outfile,
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    plugins: [sdkIn(join(folder, "out"))],
  });
  return import(outfile);
}
