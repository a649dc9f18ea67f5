// Uses extgen and its output as an outsider would: installed, in empty folders outside the checkout.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../generator/package-root.js";
import { hasUpstream } from "../test/support/upstream.js";
import { addAndRemoveNote, addCups, usePreview } from "./install/preview.js";
import { newProject, pack, paste, run, runInstalled, step } from "./install/shell.js";
import { checkTarball } from "./install/tarball.js";
import { compileAndRun } from "./install/typescript.js";
import { executablePath } from "./support/chromium.js";
import { gettingStarted } from "./support/manual.js";
import { withScratch } from "./support/scratch.js";

const version = /^\d+\.\d+\.\d+/;
const inBrowser = executablePath ? ", use the App" : " (there is no browser)";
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

/** The program of the getting-started page of 0.1.0, unchanged, and further uses of the same project. */
async function useReleasedProgram(tarballs: string[], project: string): Promise<void> {
  await step("The first program of 0.1.0: type-check, test and check it", () => {
    const official = ["@modelcontextprotocol/server@2.6", "@modelcontextprotocol/ext-apps"];
    newProject(project, ...tarballs, ...official, "zod@4.6", "esbuild", "tsx");
    const program = packagePath("scripts/install/released");
    cpSync(program, project, { recursive: true });
    compileAndRun(project, "bundled", ...readdirSync(program));
    assert.match(paste(project, "node --import tsx --test counter.test.ts"), /\bpass 2\b/);
    assert.match(runInstalled(project, "extgen-host", "--version"), version);
    const report = paste(project, "npx extgen-host check -- node --import tsx server.ts");
    assert.match(report, /^Passed: 0 errors/m);
    // Its tools have dots in their names.
    assert.deepEqual(report.match(/^warning \S+/gm), ["warning portable-tool-name"]);
    assert.ok(!existsSync(join(project, "node_modules/vite")), "The host brought Vite with it.");
  });
  await step("Run the cases of a safe server, and abandon 10,000 forms", () =>
    compileAndRun(project, "safe-server"),
  );
  await step("Connect both kinds of App to a host with one style variable", () => {
    run(project, "npm", "install", ...stubPeers);
    compileAndRun(project, "safe-app");
  });
  await step(`Start the preview${inBrowser}`, () =>
    usePreview(project, "npx extgen-host dev --launch cups.show -- node --import tsx server.ts", addCups),
  );
}

/** Gives the two tarballs that the new project holds. */
async function followGettingStarted(repository: string, folder: string): Promise<string[]> {
  const { commands, makeEdits } = gettingStarted();
  const [clone, project] = [join(folder, "extgen"), join(folder, "notes")];
  const start = commands.start.split("\n");
  await step("Getting started: make a project from a fresh clone", () => {
    run(repository, "git", "clone", "--quiet", ".", clone);
    paste(clone, commands.create);
  });
  await step("Install its packages", () => {
    paste(clone, start.slice(0, -1).join("\n"));
    // The project must need the clone no more.
    rmSync(clone, { recursive: true });
  });
  await step(`Run it${inBrowser}, and add the page's tool`, () =>
    usePreview(project, start.at(-1) ?? "", (page) => addAndRemoveNote(page, project, makeEdits)),
  );
  await step("Test, check and build it", () => {
    if (!executablePath) {
      makeEdits(project);
      run(project, "npm", "run", "types");
    }
    const output = paste(project, commands.verify);
    assert.match(output, /\bTests +\d\d+ passed/);
    assert.match(output, /^Passed: 0 errors, 0 warnings/m);
    assert.deepEqual(readdirSync(join(project, "dist")), ["index.html"]);
  });
  return readdirSync(join(project, "vendor")).map((name) => join(project, "vendor", name));
}

async function checkInstall(scratch: string): Promise<void> {
  const at = (name: string) => join(scratch, name);
  const repository = snapshot(at("repository"));
  const vendored = await followGettingStarted(repository, at("mon café"));
  await useReleasedProgram(vendored, at("cups"));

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
  await step(`Lint the tarballs${hasUpstream ? ", and search them for upstream text" : ""}`, () =>
    [generator, own, bundled, ...vendored].forEach(checkTarball),
  );
}

await withScratch(checkInstall).catch((error: Error) => {
  console.error(`failed\n\n${error.message}`);
  process.exitCode = 1;
});
