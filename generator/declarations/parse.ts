import type { ts } from "ts-morph";
import type { Position } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { compiler } from "./compiler.js";
import { maxDepth, tooDeep } from "./limits.js";

export interface SyntaxProblem {
  offset: number;
  reason: string;
}

export interface Parsed {
  file: ts.SourceFile;
  text: string;
  errors: SyntaxProblem[];
  /** Where a node, or an offset into the text, is in the document. */
  at: (place: ts.Node | number) => Position;
}

const commentStringOrBracket = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"[^"\n]*"?|'[^'\n]*'?|`[^`]*`?|=>|[<>()[\]{};]/g;

/** The offset at which brackets first nest too deeply. The parser recurses, and backtracks, on each. */
function tooDeepAt(text: string): number | undefined {
  const open: string[] = [];
  for (const { 0: token, index } of text.matchAll(commentStringOrBracket)) {
    if (token.length > 1) continue;
    if ("<([{".includes(token) && open.push(token) > maxDepth) return index;
    if (token === ">" && open.at(-1) === "<") open.pop();
    // A `<` that is still open here was a comparison.
    if (")]};".includes(token)) while (open.at(-1) === "<") open.pop();
    if (")]}".includes(token)) open.pop();
  }
  return undefined;
}

function sourceFile(text: string): ts.SourceFile | undefined {
  const { createSourceFile, JSDocParsingMode, ScriptTarget } = compiler();
  const options = { languageVersion: ScriptTarget.Latest, jsDocParsingMode: JSDocParsingMode.ParseNone };
  try {
    return createSourceFile("block.ts", text, options);
  } catch (error) {
    // Operators such as `keyof` nest without brackets.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Parses syntax only. Each line of `text` starts at the column of `start`. */
export function parse(text: string, start: Position, reporter: Reporter): Parsed | undefined {
  const excess = tooDeepAt(text);
  const file = excess === undefined ? sourceFile(text) : undefined;
  if (!file) {
    const line = start.line + text.slice(0, excess ?? 0).split("\n").length - 1;
    reporter.report("type-too-large", { ...start, line }, { excess: tooDeep });
    return undefined;
  }
  // The public way to these diagnostics builds a whole program for each block.
  const { parseDiagnostics } = file as ts.SourceFile & { parseDiagnostics: ts.DiagnosticWithLocation[] };
  return {
    file,
    text,
    errors: parseDiagnostics.map(({ start: offset, messageText }) => ({
      offset,
      reason: compiler().flattenDiagnosticMessageText(messageText, " "),
    })),
    at(place) {
      const offset = typeof place === "number" ? place : place.getStart(file);
      const { line, character } = file.getLineAndCharacterOfPosition(offset);
      return { source: start.source, line: start.line + line, column: Math.max(1, start.column + character) };
    },
  };
}
