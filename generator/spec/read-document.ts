import type { Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { extractSpec } from "../extract/index.js";
import { carrySectionIds } from "../extract/section-ids.js";
import { carryStatementIds } from "../extract/statement-matching.js";
import { readSource } from "../markdown/read-source.js";
import type { Extract } from "../model/facts.js";

/** The extract of a document, with its prose. Statements and sections keep the ids that they have in `previous`. */
export function extractAfter(previous: Extract | undefined, source: Source, reporter: Reporter): Extract {
  const extract = extractSpec(source, reporter);
  if (!previous) return extract;
  const statements = carryStatementIds(previous.statements, extract.statements);
  return carrySectionIds(previous, { ...extract, statements });
}

export function readDocument(file: string, reporter: Reporter, previous?: Extract): Extract | undefined {
  const source = readSource(file, reporter);
  return source && extractAfter(previous, source, reporter);
}
