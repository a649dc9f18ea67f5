import { execFile } from "node:child_process";
import { packagePath } from "../../../generator/package-root.js";
import { read } from "./folders.js";

export const notes = read(packagePath("test/cli/fixtures/notes.md"));

/** Runs the built command, as a user would. `npm test` builds it first. */
export function extgen(cwd: string, args: string[], env: Record<string, string> = { NO_COLOR: "1" }) {
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(
      process.execPath,
      [packagePath("bin/extgen.js"), ...args],
      { cwd, env },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}
