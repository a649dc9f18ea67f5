import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

// Under `npm run`, the environment would lend every step the checkout's settings and commands.
export const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([key]) => !/^npm_(?!config_(?:registry|cache)$)/.test(key)),
  ),
  PATH: process.env.PATH?.split(":")
    .filter((folder) => !folder.endsWith("node_modules/.bin"))
    .join(":"),
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_prefer_offline: "true",
  // `npx` may not fetch a command that failed to install.
  npm_config_yes: "false",
  NO_COLOR: "1",
};

/** Gives the command's standard output, and throws with all of its output unless it exits with 0. */
export function run(cwd: string, command: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (status === 0) return stdout;
  throw new Error(`In ${cwd}: ${[command, ...args].join(" ")}\n${error?.message ?? stdout + stderr}`);
}

/** Runs lines as a reader would paste them, up to the first that fails. */
export const paste = (cwd: string, lines: string): string =>
  run(cwd, "sh", "-c", lines.replaceAll("\n", " && "));

/** Runs a command that is installed in the project, and never one from the registry. */
export const runInstalled = (project: string, command: string, ...args: string[]): string =>
  run(project, join(project, "node_modules/.bin", command), ...args);

export function newProject(folder: string, ...dependencies: string[]): string {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  run(folder, "npm", "install", ...dependencies);
  return folder;
}

/** Packs the package in `folder` into the new folder `destination`, and gives the tarball. */
export function pack(folder: string, destination: string): string {
  mkdirSync(destination, { recursive: true });
  run(folder, "npm", "pack", "--pack-destination", destination);
  return join(destination, ...readdirSync(destination));
}

export async function step<T>(title: string, work: () => T | Promise<T>): Promise<T> {
  process.stdout.write(`${title}… `);
  const start = performance.now();
  const result = await work();
  console.log(`ok (${Math.round((performance.now() - start) / 1000)} s)`);
  return result;
}
