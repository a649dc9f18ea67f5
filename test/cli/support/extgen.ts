import { execFile } from "node:child_process";
import { join } from "node:path";
import { packagePath } from "../../../generator/package-root.js";
import { read } from "./folders.js";

export const notes = read(packagePath("test/cli/fixtures/notes.md"));

/** Runs the built command of the package at `root`, as a user would. `npm test` builds it first. */
export const extgenAt =
  (root: string) =>
  (cwd: string, args: string[], env: Record<string, string> = { NO_COLOR: "1" }) =>
    new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
      execFile(
        process.execPath,
        [join(root, "bin/extgen.js"), ...args],
        { cwd, env },
        (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });

export const extgen = extgenAt(packagePath());
