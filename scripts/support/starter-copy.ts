import { mkdirSync, mkdtempSync } from "node:fs";
import { packagePath } from "../../generator/package-root.js";
import { copyStarter } from "../new/project.js";

/** A copy of the starter inside the checkout, where it finds the built packages with no install. */
export function starterCopy(): string {
  mkdirSync(packagePath(".cache"), { recursive: true });
  const folder = mkdtempSync(packagePath(".cache", "starter-"));
  copyStarter(folder);
  return folder;
}
