// Uses extgen and its output as an outsider would: installed, in empty folders outside the checkout.
import assert from "node:assert/strict";
import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../generator/package-root.js";
import { hasUpstream } from "../test/support/upstream.js";
import { usePreview } from "./install/preview.js";
import { newProject, pack, paste, run, runInstalled, step } from "./install/shell.js";
import { checkTarball } from "./install/tarball.js";
import { compileAndRun } from "./install/typescript.js";
import { executablePath } from "./support/chromium.js";
import { gettingStarted } from "./support/manual.js";
import { withScratch } from "./support/scratch.js";

const version = /^\d+\.\d+\.\d+/;
const stubPeers = ["@modelcontextprotocol/client", "@modelcontextprotocol/ext-apps", "zod"];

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
  assert.match(runInstalled(project, "extgen", "--version"), version);
  runInstalled(project, "extgen", "generate", "--out", "bundled");
  runInstalled(project, "extgen", "generate", "--check", "--out", packagePath("generated"));
  cpSync(packagePath("test/cli/fixtures/notes.md"), join(project, "notes.md"));
  runInstalled(project, "extgen", "generate", "notes.md", "--out", "own");
}

/** Follows the package's own README, away from any other `node_modules`. Gives the tarball. */
function buildPackage(output: string, folder: string): string {
  cpSync(output, folder, { recursive: true });
  run(join(folder, "sdk"), "npm", "install");
  run(join(folder, "sdk"), "npm", "test");
  return pack(join(folder, "sdk"), join(folder, "tarball"));
}

async function followGettingStarted(repository: string, folder: string): Promise<void> {
  const { commands, saveFiles } = gettingStarted();
  const [clone, project] = [join(folder, "extgen"), join(folder, "cups")];
  await step("Getting started: pack a fresh clone, and install both packages", () => {
    run(repository, "git", "clone", "--quiet", ".", clone);
    paste(clone, commands.pack);
    paste(clone, commands.install);
    // The project must need the clone no more.
    rmSync(clone, { recursive: true });
  });
  await step("Type-check, run an App on two hosts, and check its server", () => {
    compileAndRun(project, "bundled", ...saveFiles(project));
    assert.match(paste(project, commands.test), /\bpass 2\b/);
    assert.match(runInstalled(project, "extgen-host", "--version"), version);
    assert.match(paste(project, commands.check), /^Passed: 0 errors, 0 warnings/m);
  });
  await step("Run the cases of a safe server, and abandon 10,000 forms", () =>
    compileAndRun(project, "safe-server"),
  );
  await step("Connect both kinds of App to a host with one style variable", () => {
    run(project, "npm", "install", ...stubPeers);
    compileAndRun(project, "safe-app");
  });
  await step(
    `Start the preview${executablePath ? ", and use the App in it" : " (no browser is on PATH)"}`,
    () => usePreview(project, commands.preview),
  );
}

async function checkInstall(scratch: string): Promise<void> {
  const at = (name: string) => join(scratch, name);
  const repository = snapshot(at("repository"));
  await followGettingStarted(repository, at("mon café"));

  const generator = await step("Pack the generator", () => pack(packagePath(), at("generator")));
  await step("Install it from the tarball, and generate", () =>
    generateIn(newProject(at("from tarball"), generator)),
  );
  await step("Install it from a git URL, and generate", () =>
    generateIn(newProject(at("from-git"), `git+${pathToFileURL(repository).href}`)),
  );
  const own = await step("Test and pack the package of a user's spec", () =>
    buildPackage(at("from tarball/own"), at("own")),
  );
  await step("Install it, type-check, and run an App on its stub", () =>
    compileAndRun(newProject(at("own consumer"), own, ...stubPeers), "own"),
  );
  const bundled = await step("Test and pack the package of the bundled specs", () =>
    buildPackage(at("from tarball/bundled"), at("bundled")),
  );
  const host = await step("Pack the host", () => pack(packagePath("host"), at("host")));
  await step(`Lint the tarballs${hasUpstream ? ", and search them for upstream text" : ""}`, () =>
    [generator, own, bundled, host].forEach(checkTarball),
  );
}

await withScratch(checkInstall).catch((error: Error) => {
  console.error(`failed\n\n${error.message}`);
  process.exitCode = 1;
});
