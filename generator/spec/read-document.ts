import type { Reporter } from "../diagnostics/reporter.js";
import { extractSpec } from "../extract/index.js";
import { carrySectionIds, type Earlier } from "../extract/section-ids.js";
import { carryStatementIds } from "../extract/statement-matching.js";
import { readSource } from "../markdown/read-source.js";
import type { Extract } from "../model/facts.js";

/** `extract` with the ids that its statements and sections have in an earlier version. */
export function withFormerIds(extract: Extract, earlier: Earlier | undefined): Extract {
  if (!earlier) return extract;
  return carrySectionIds(earlier, {
    ...extract,
    statements: carryStatementIds(earlier.statements, extract.statements),
  });
}

export function readDocument(file: string, reporter: Reporter, earlier?: Earlier): Extract | undefined {
  const source = readSource(file, reporter);
  return source && withFormerIds(extractSpec(source, reporter), earlier);
}
