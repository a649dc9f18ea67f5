import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { packagePath } from "../../generator/package-root.js";

/** An empty folder inside the project, so that imports resolve as they do for its own code. */
export function typeScriptProject() {
  mkdirSync(packagePath(".cache"), { recursive: true });
  const folder = mkdtempSync(packagePath(".cache", "snippets-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const config = {
    extends: packagePath("tsconfig.json"),
    compilerOptions: { moduleDetection: "force" },
    include: ["*.ts", "*.tsx"],
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  return folder;
}

export function typeErrorsIn(folder) {
  const tsc = packagePath("node_modules/typescript/bin/tsc");
  const { stdout, stderr } = spawnSync(process.execPath, [tsc, "--pretty", "false"], {
    cwd: folder,
    encoding: "utf8",
  });
  return (stdout + stderr).split("\n").filter(Boolean);
}
