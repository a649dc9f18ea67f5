import { execFile } from "node:child_process";
import { packagePath } from "../../../generator/package-root.js";

/** Runs the built command, as a user would. `npm test` builds it first. */
export function extgenHost(args, env = {}) {
  let child;
  const done = new Promise((resolve) => {
    child = execFile(
      process.execPath,
      [packagePath("host/bin/extgen-host.js"), ...args],
      { env: { PATH: process.env.PATH, ...env } },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
  return Object.assign(done, { child });
}
