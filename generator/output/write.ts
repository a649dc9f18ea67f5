import {
  accessSync,
  constants,
  lstatSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, posix } from "node:path";
import type { Reporter } from "../diagnostics/reporter.js";
import type { Files } from "../emit/files.js";
import { stateFolder } from "./layout.js";
import { type Output, type Plan, planOutput } from "./plan.js";
import { Survey } from "./survey.js";

export interface Written {
  written: number;
  removed: number;
}

/** A killed run's lock is taken over after this long. */
const staleLockMs = 5_000;

async function lockFolder(folder: string, reporter: Reporter): Promise<(() => Promise<void>) | undefined> {
  mkdirSync(join(folder, stateFolder), { recursive: true });
  accessSync(join(folder, stateFolder), constants.W_OK);
  // Loading it takes over Ctrl-C, which would then wait for all the synchronous work before this.
  const { lock } = await import("proper-lockfile");
  return lock(folder, {
    lockfilePath: join(folder, stateFolder, "lock"),
    stale: staleLockMs,
    retries: { retries: 300, factor: 1, minTimeout: 100 },
  }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ELOCKED") throw error;
    reporter.report("output-busy", undefined, { path: folder });
    return undefined;
  });
}

function removeWithEmptyFolders(folder: string, path: string): void {
  rmSync(join(folder, path));
  for (let parent = posix.dirname(path); parent !== "."; parent = posix.dirname(parent)) {
    if (readdirSync(join(folder, parent)).length > 0) return;
    rmdirSync(join(folder, parent));
  }
}

/** All that can fail for want of space or rights happens before the first file is replaced. */
function carryOut(folder: string, plan: Plan): void {
  const staging = join(folder, stateFolder, "staging");
  const clear = () => rmSync(staging, { recursive: true, force: true });
  const stage = (files: Files, prefix: string) =>
    [...files].map(([path, text], index) => {
      const [from, to] = [join(staging, `${prefix}-${index}`), join(folder, path)];
      writeFileSync(from, text, { mode: text.startsWith("#!") ? 0o777 : 0o666 });
      mkdirSync(dirname(to), { recursive: true });
      accessSync(dirname(to), constants.W_OK);
      // Throws on a name that the file system won't take.
      lstatSync(to, { throwIfNoEntry: false });
      return () => {
        mkdirSync(dirname(to), { recursive: true });
        renameSync(from, to);
      };
    });
  const remove = (path: string) => {
    accessSync(dirname(join(folder, path)), constants.W_OK);
    return () => removeWithEmptyFolders(folder, path);
  };

  clear();
  mkdirSync(staging);
  try {
    const steps = [
      ...stage(plan.claims, "claim"),
      ...plan.removals.map(remove),
      ...stage(plan.writes, "file"),
      ...stage(plan.manifests, "manifest"),
    ];
    for (const step of steps) step();
  } finally {
    clear();
  }
}

/** The one place that changes the output folder. It gives nothing, and changes no file, after any error. */
export async function writeOutput(
  folder: string,
  output: Output,
  reporter: Reporter,
): Promise<Written | undefined> {
  new Survey(folder, reporter).entryAt(`${stateFolder}/lock`);
  const release = reporter.failed ? undefined : await lockFolder(folder, reporter);
  if (!release) return undefined;
  try {
    const plan = planOutput(folder, output, reporter);
    if (reporter.failed) return undefined;
    carryOut(folder, plan);
    return { written: plan.writes.size, removed: plan.removals.length };
  } finally {
    await release();
  }
}
