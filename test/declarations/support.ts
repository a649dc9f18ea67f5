import { readDeclarations } from "../../generator/declarations/index.js";
import { Reporter } from "../../generator/diagnostics/reporter.js";

/** A block whose first line is `line`. */
export function block(text, line = 1) {
  return { kind: "code", language: "ts", text, at: { source: { file: "spec.md", text }, line, column: 1 } };
}

export function blocksOf(markdown) {
  const fences = [...markdown.matchAll(/^```(?:ts|typescript)\n([^]*?)^```/gm)];
  return fences.map(({ 1: text, index }) => block(text, markdown.slice(0, index).split("\n").length + 1));
}

export function readBlocks(blocks, options?) {
  const reporter = new Reporter();
  const unread = [];
  const declarations = readDeclarations(blocks, reporter, {
    ...options,
    onUnread: (part) => unread.push(part),
  });
  return {
    unread,
    declarations,
    types: Object.fromEntries(declarations.map(({ name, schema }) => [name, schema])),
    diagnostics: reporter.diagnostics,
    problems: reporter.diagnostics.map(({ severity, code, at }) => `${at.line}: ${severity} ${code}`),
  };
}

export const read = (...texts) => readBlocks(texts.map((text) => block(text)));
