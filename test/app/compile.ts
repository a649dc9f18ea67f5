import { spawnSync } from "node:child_process";
import { packagePath } from "../../generator/package-root.js";

/** What a strict compiler says of a file and all that it imports. Empty when they compile. */
export function compileErrors(cwd, file, module = "nodenext") {
  const flags = "--ignoreConfig --noEmit --strict --skipLibCheck --noUnusedLocals --target es2023";
  const command = [
    packagePath("node_modules/typescript/bin/tsc"),
    ...flags.split(" "),
    "--module",
    module,
    file,
  ];
  const { stdout, stderr } = spawnSync(process.execPath, command, { cwd, encoding: "utf8" });
  return stdout + stderr;
}
