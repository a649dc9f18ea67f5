import { readFileSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { Citations } from "../link/citations.js";
import type { Extract } from "../model/facts.js";

/**
 * Rewrites the citations in `files` to the present wording, and gives the number of lines that changed.
 * A limit that differs from its statement keeps its old citation, which is what lets the new figure hold.
 */
export function recite(files: readonly string[], extract: Extract, found: readonly Diagnostic[]): number {
  const citations = new Citations(extract);
  let changed = 0;
  for (const file of files) {
    const kept = found.flatMap(({ code, at }) =>
      code === "limit-differs" && at?.source.file === file ? at.line : [],
    );
    const before = readFileSync(file, "utf8").split("\n");
    const after = before.map((line, index) => (kept.includes(index + 1) ? line : citations.renewed(line)));
    const differing = after.filter((line, index) => line !== before[index]).length;
    if (differing > 0) writeFileAtomic.sync(file, after.join("\n"));
    changed += differing;
  }
  return changed;
}
