import { cpSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../generator/package-root.js";
import { run, runInstalled } from "./shell.js";

/** Type-checks a program of `consumer/` and the `others` in both resolution modes, then runs the program. */
export function compileAndRun(
  project: string,
  program: "bundled" | "own" | "safe-server" | "safe-app",
  ...others: string[]
): void {
  run(project, "npm", "install", "--save-dev", "typescript@7", "@types/node@20");
  cpSync(packagePath(`scripts/install/consumer/${program}.ts`), join(project, `${program}.ts`));
  const common = [`${program}.ts`, ...others, "--strict", "--target", "es2023", "--types", "node"];
  runInstalled(project, "tsc", ...common, "--module", "esnext", "--moduleResolution", "bundler", "--noEmit");
  runInstalled(project, "tsc", ...common, "--module", "nodenext", "--outDir", "out");
  run(project, process.execPath, "--expose-gc", `out/${program}.js`);
}
