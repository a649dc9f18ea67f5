import type { Reporter } from "../diagnostics/reporter.js";
import type { Files } from "../emit/files.js";
import { filesUnder } from "./files-under.js";
import { manifests } from "./layout.js";
import { manifestText } from "./manifest.js";
import { Survey } from "./survey.js";

export interface Difference {
  kind: "stale" | "missing" | "stray";
  path: string;
}

/** What npm, git and the desktop leave in any folder. */
const byproduct = /(?:^|\/)(?:node_modules|package-lock\.json|\.git|\.DS_Store)$|\.tgz$/;

/** How the folder differs from `derived`, apart from the `local` paths. Touches nothing. */
export function checkOutput(
  folder: string,
  derived: Files,
  local: readonly string[],
  reporter: Reporter,
): Difference[] {
  const survey = new Survey(folder, reporter);
  const expected = new Map([...derived, [manifests.derived, manifestText(derived.keys())]]);
  const present = new Set(filesUnder(folder, (path) => local.includes(path) || byproduct.test(path)));
  const differences: Difference[] = [];
  for (const [path, text] of expected) {
    if (!present.delete(path)) differences.push({ kind: "missing", path });
    else if (!survey.holds(path, text)) differences.push({ kind: "stale", path });
  }
  for (const path of present) differences.push({ kind: "stray", path });
  return differences;
}
