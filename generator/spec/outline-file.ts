import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { extractSpec } from "../extract/index.js";
import { readSource } from "../markdown/read-source.js";
import { canonical } from "../model/canonical.js";
import type { Extract } from "../model/facts.js";
import type { BundledSpec } from "./bundled.js";
import { withFormerIds } from "./read-document.js";
import { indexFileName, indexKind, indexOf, type StatementIndex, withIndex } from "./statement-index.js";
import { extractKind } from "./stored.js";
import { readVersioned } from "./versioned-json.js";

export const outlineFileName = "spec.md";

export const outlineFile = (spec: BundledSpec): string => join(spec.folder, outlineFileName);
export const indexFile = (spec: BundledSpec): string => join(spec.folder, indexFileName);
/** Where release 0.1 kept what the other two hold. */
export const extractFile = (spec: BundledSpec): string => join(spec.folder, "extract.json");

const opening = "An outline, written by spec:update.";

/** The first line of an outline in `spec/`. */
export const outlineRemark = `${opening} Keep this line: it says that ${indexFileName} stands for upstream's sentences.`;

/** The facts of a `spec.md`. A document that has taken the outline's place has only its ids from the index. */
export function readWithIndex(
  source: Source,
  index: StatementIndex | undefined,
  reporter: Reporter,
): Extract {
  const extract = extractSpec(source, reporter);
  if (!index) return extract;
  const isOutline = extract.statements.length === 0 || source.text.includes(`<!-- ${opening}`);
  return canonical(
    isOutline ? withIndex(extract, index) : withFormerIds(extract, { statements: index.statements }),
  );
}

/** The facts of `spec/NAME/spec.md`, or nothing when there is no such file yet. */
export function readSpecFile(spec: BundledSpec, reporter: Reporter): Extract | undefined {
  const index = readVersioned(indexKind, indexFile(spec), reporter);
  const released = index ? undefined : readVersioned(extractKind, extractFile(spec), reporter);
  if (!existsSync(outlineFile(spec))) return released && canonical(released);
  const source = readSource(outlineFile(spec), reporter);
  return source && readWithIndex(source, index ?? (released && indexOf(released)), reporter);
}
