import type { Reporter } from "../diagnostics/reporter.js";
import { extractSpec } from "../extract/index.js";
import { carryStatementIds } from "../extract/statement-matching.js";
import { readSource } from "../markdown/read-source.js";
import type { Extract } from "../model/facts.js";

/** The extract of a markdown file, with its prose. Statements keep the ids that they have in `previous`. */
export function readDocument(file: string, reporter: Reporter, previous?: Extract): Extract | undefined {
  const source = readSource(file, reporter);
  if (!source) return undefined;
  const extract = extractSpec(source, reporter);
  if (!previous) return extract;
  return { ...extract, statements: carryStatementIds(previous.statements, extract.statements) };
}
