import colors from "picocolors";
import { printable } from "../diagnostics/format.js";
import type { Reporter } from "../diagnostics/reporter.js";
import type { Extract, Statement } from "../model/facts.js";
import { bundledSpecs } from "../spec/bundled.js";
import { readVersion } from "../spec/load.js";
import { readDocument } from "../spec/read-document.js";
import { note, say } from "./terminal.js";

function extractOf(nameOrFile: string, project: string | undefined, reporter: Reporter): Extract | undefined {
  const spec = bundledSpecs(reporter, project).find(({ name }) => name === nameOrFile);
  if (!spec) return readDocument(nameOrFile, reporter);
  const version = readVersion(spec, reporter);
  if (version && !version.upstream)
    note("The upstream text is not cached, so only code and numbers are shown.");
  return version?.upstream ?? version?.stored;
}

function line({ id, fingerprint, level, text, spans, numbers }: Statement): string {
  const words = text ?? [...spans.map((span) => `\`${span}\``), ...numbers].join(" ");
  return [colors.cyan(printable(`${id}@${fingerprint}`)), level ?? "-", printable(words)].join("\t");
}

export function listStatements(nameOrFile: string, project: string | undefined, reporter: Reporter): void {
  const statements = extractOf(nameOrFile, project, reporter)?.statements ?? [];
  if (statements.length > 0) say(statements.map(line).join("\n"));
}
