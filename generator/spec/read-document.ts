import type { Reporter } from "../diagnostics/reporter.js";
import { extractSpec } from "../extract/index.js";
import { carrySectionIds, type Earlier } from "../extract/section-ids.js";
import { carryStatementIds } from "../extract/statement-matching.js";
import type { Extract } from "../model/facts.js";
import { readSpecSources } from "./spec-files.js";

/** `extract` with the ids that its statements and sections have in an earlier version. */
export function withFormerIds(extract: Extract, earlier: Earlier | undefined): Extract {
  if (!earlier) return extract;
  return carrySectionIds(earlier, {
    ...extract,
    statements: carryStatementIds(earlier.statements, extract.statements),
  });
}

/** `path` is a file, or a folder that holds one spec. */
export function readDocument(path: string, reporter: Reporter, earlier?: Earlier): Extract | undefined {
  const sources = readSpecSources([path], reporter);
  return sources && withFormerIds(extractSpec(sources, reporter), earlier);
}
