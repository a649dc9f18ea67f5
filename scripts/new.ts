// Writes a new plugin project: the starter, with this checkout's two packages inside it.
import { resolve } from "node:path";
import { Command } from "commander";
import spawn from "cross-spawn";
import { packagePath } from "../generator/package-root.js";
import { buildPackages } from "./build/packages.js";
import { assertEmpty, writeProject } from "./new/project.js";
import { withScratch } from "./support/scratch.js";

const shellWord = (text: string): string =>
  /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

async function create(given: string): Promise<void> {
  // npm runs a script in the checkout's root, wherever the user is.
  const folder = resolve(process.env.INIT_CWD ?? ".", given);
  assertEmpty(folder);
  console.log("Building and packing @extgen/sdk and @extgen/host…");
  if (!(await buildPackages())) throw new Error("The packages don't compile.");
  await withScratch((tarballs) => {
    const args = ["pack", "--workspaces", "--ignore-scripts", "--pack-destination", tarballs];
    const { status, stderr, error } = spawn.sync("npm", args, { cwd: packagePath(), encoding: "utf8" });
    if (status !== 0) throw new Error(`npm pack failed.\n${error?.message ?? stderr}`);
    writeProject(folder, tarballs);
  });
  console.log(`Wrote ${folder}. Next:\n\n  cd ${shellWord(given)}\n  npm install\n  npm run dev\n`);
}

await new Command("npm run new --")
  .description("Writes a new plugin project, with React, Vite and a server on HTTP.")
  .argument("<dir>", "a new or empty folder")
  .showHelpAfterError()
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .action(create)
  .parseAsync()
  .catch((error: Error) => {
    console.error(`error: ${error.message}`);
    process.exitCode = 2;
  });
