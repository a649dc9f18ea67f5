import colors from "picocolors";
import { printable } from "../diagnostics/format.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { citablesOf } from "../link/citations.js";
import type { Extract, Statement } from "../model/facts.js";
import { bundledSpecs } from "../spec/bundled.js";
import { cachedText, withQuotes } from "../spec/cache.js";
import { readSpecFile } from "../spec/outline-file.js";
import { readPin } from "../spec/pin.js";
import { readDocument } from "../spec/read-document.js";
import { note, say } from "./terminal.js";

function extractOf(nameOrFile: string, project: string | undefined, reporter: Reporter): Extract | undefined {
  const spec = bundledSpecs(reporter, project).find(({ name }) => name === nameOrFile);
  if (!spec) return readDocument(nameOrFile, reporter);
  const extract = readSpecFile(spec, reporter);
  if (!extract && !reporter.failed) reporter.report("spec-not-pinned", undefined, { name: spec.name });
  const quoted = extract && withQuotes(extract, cachedText(spec, readPin(spec, reporter)));
  if (quoted?.statements.some(({ text }) => text === undefined))
    note("The upstream text is not cached, so only code and numbers are shown.");
  return quoted;
}

function line({ id, fingerprint, level, text, spans, numbers }: Statement): string {
  const words = text ?? [...spans.map((span) => `\`${span}\``), ...numbers].join(" ");
  return [colors.cyan(printable(`${id}@${fingerprint}`)), level ?? "-", printable(words)].join("\t");
}

export function listStatements(nameOrFile: string, project: string | undefined, reporter: Reporter): void {
  const extract = extractOf(nameOrFile, project, reporter);
  const statements = extract ? citablesOf(extract) : [];
  if (statements.length > 0) say(statements.map(line).join("\n"));
}
