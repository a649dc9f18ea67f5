// Uses extgen and its output as an outsider would: installed, in empty folders outside the checkout.
import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../generator/package-root.js";
import { hasUpstream } from "../test/support/upstream.js";
import { newProject, pack, run, runInstalled, step } from "./install/shell.js";
import { checkTarball } from "./install/tarball.js";
import { withScratch } from "./support/scratch.js";

/** A repository with the working tree as its one commit, so that uncommitted work is checked too. */
function snapshot(folder: string): string {
  const listed = run(packagePath(), "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard");
  for (const path of listed.split("\0")) {
    if (path && existsSync(packagePath(path))) cpSync(packagePath(path), join(folder, path));
  }
  run(folder, "git", "init", "--quiet");
  run(folder, "git", "add", ".");
  const settings = ["user.name=extgen", "user.email=extgen@example.com", "commit.gpgsign=false"];
  run(
    folder,
    "git",
    ...settings.flatMap((setting) => ["-c", setting]),
    "commit",
    "--quiet",
    "-m",
    "Snapshot",
  );
  return folder;
}

function generateIn(project: string): void {
  assert.match(runInstalled(project, "extgen", "--version"), /^\d+\.\d+\.\d+/);
  runInstalled(project, "extgen", "generate", "--out", "bundled");
  runInstalled(project, "extgen", "generate", "--check", "--out", packagePath("generated"));
  cpSync(packagePath("test/cli/fixtures/notes.md"), join(project, "notes.md"));
  runInstalled(project, "extgen", "generate", "notes.md", "--out", "own");
}

/** Follows the packages' own READMEs, away from any other `node_modules`. Gives the two tarballs. */
function buildPackages(output: string, folder: string): string[] {
  cpSync(output, folder, { recursive: true });
  return ["sdk", "host"].map((name) => {
    run(join(folder, name), "npm", "install");
    run(join(folder, name), "npm", "test");
    return pack(join(folder, name), join(folder, "tarballs", name));
  });
}

function usePackages(project: string, tarballs: readonly string[]): void {
  newProject(project, ...tarballs, "typescript@7", "@types/node@20");
  cpSync(packagePath("scripts/install/consumer"), project, { recursive: true });
  const tsc = (...flags: string[]) =>
    runInstalled(
      project,
      "tsc",
      "app.ts",
      "server.ts",
      "--strict",
      "--target",
      "es2023",
      "--types",
      "node",
      ...flags,
    );
  tsc("--module", "esnext", "--moduleResolution", "bundler", "--noEmit");
  tsc("--module", "nodenext", "--outDir", "out");
  assert.match(run(project, process.execPath, "out/app.js"), /The app ran/);
  assert.match(runInstalled(project, "extgen-host", "--version"), /^\d+\.\d+\.\d+/);
  const report = runInstalled(
    project,
    "extgen-host",
    "check",
    "--format",
    "json",
    "--",
    process.execPath,
    "out/server.js",
  );
  assert.ok(Array.isArray(JSON.parse(report).findings));
}

function checkInstall(scratch: string): void {
  const at = (name: string) => join(scratch, name);
  const generator = step("Pack the generator", () => pack(packagePath(), at("generator")));
  step("Install it from the tarball, and generate", () =>
    generateIn(newProject(at("from tarball"), generator)),
  );
  step("Install it from a git URL, and generate", () =>
    generateIn(newProject(at("from-git"), `git+${pathToFileURL(snapshot(at("repository"))).href}`)),
  );
  const own = step("Test and pack the packages of a user's spec", () =>
    buildPackages(at("from tarball/own"), at("own")),
  );
  const bundled = step("Test and pack the packages of the bundled specs", () =>
    buildPackages(at("from tarball/bundled"), at("bundled")),
  );
  step(`Lint the tarballs${hasUpstream ? ", and search them for upstream text" : ""}`, () =>
    [generator, ...own, ...bundled].forEach(checkTarball),
  );
  step("Install both packages, type-check, run an app and check a server", () =>
    usePackages(at("consumer"), bundled),
  );
}

await withScratch(checkInstall).catch((error: Error) => {
  console.error(`failed\n\n${error.message}`);
  process.exitCode = 1;
});
