import { execFile } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { startDevCommand } from "../../scripts/support/dev-command.js";
import { replaceIn } from "../../scripts/support/edit.js";
import { starterCopy } from "../../scripts/support/starter-copy.js";

const { NODE_ENV, VITEST, ...inherited } = process.env;
const env = {
  ...inherited,
  NO_COLOR: "1",
  FORCE_COLOR: undefined,
  PATH: `${packagePath("node_modules/.bin")}:${inherited.PATH}`,
};

/** The starter, with the files of a fixture over it. It uses the built packages. */
export function project(fixture) {
  const folder = starterCopy();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  if (fixture) cpSync(join(import.meta.dirname, fixture), folder, { recursive: true });
  return {
    folder,
    read: (file) => readFileSync(join(folder, file), "utf8"),
    edit: (file, old, next) => replaceIn(join(folder, file), old, next),
    run: (command) =>
      new Promise((resolve) =>
        execFile("sh", ["-c", command], { cwd: folder, env }, (error, stdout, stderr) =>
          resolve({ status: error?.code ?? 0, output: stdout + stderr }),
        ),
      ),
    dev: () => {
      const dev = startDevCommand(folder, "exec vite", env);
      onTestFinished(() => dev.stop());
      return dev;
    },
  };
}
