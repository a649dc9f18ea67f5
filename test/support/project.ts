import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../generator/package-root.js";

/** Copies the bundled specs into `folder`, for `--project`, and edits the files named by their path in `spec/`. */
export function projectWith(folder, edits = {}) {
  cpSync(packagePath("spec"), join(folder, "spec"), { recursive: true });
  for (const [file, edit] of Object.entries(edits)) {
    const path = join(folder, "spec", file);
    const before = readFileSync(path, "utf8");
    if (edit(before) === before) throw new Error(`The edit of ${file} changes nothing.`);
    writeFileSync(path, edit(before));
  }
  return folder;
}
