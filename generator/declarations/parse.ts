import { type Node, Project, type SourceFile, ts } from "ts-morph";
import type { Position } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { maxDepth, tooDeep } from "./limits.js";

/** TypeScript whose first character is `at`. Each of its lines starts at that column. */
export interface Snippet {
  text: string;
  at: Position;
}

export interface Parsed extends Snippet {
  file: SourceFile;
  errors: { offset: number; reason: string }[];
}

/** Where a node, or an offset into the text, is in the document. */
export function positionOf({ file, at }: Parsed, place: Node | number): Position {
  const offset = typeof place === "number" ? place : place.getStart();
  const { line, character } = file.compilerNode.getLineAndCharacterOfPosition(offset);
  return { source: at.source, line: at.line + line, column: Math.max(1, at.column + character) };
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

function addFile(project: Project, name: string, { text, at }: Snippet, reporter: Reporter) {
  const excess = tooDeepAt(text);
  try {
    if (excess === undefined) return project.createSourceFile(name, text);
  } catch (error) {
    // Operators such as `keyof` nest without brackets.
    if (!(error instanceof RangeError)) throw error;
  }
  const line = at.line + text.slice(0, excess ?? 0).split("\n").length - 1;
  reporter.report("type-too-large", { ...at, line }, { excess: tooDeep });
  return undefined;
}

const syntaxProject = (): Project =>
  new Project({
    useInMemoryFileSystem: true,
    skipLoadingLibFiles: true,
    compilerOptions: { noLib: true, noResolve: true, types: [] },
  });

/** Parses syntax only, which needs neither the checker nor the standard library. */
export function parseAll(
  snippets: readonly Snippet[],
  reporter: Reporter,
  project = syntaxProject(),
): (Parsed | undefined)[] {
  // All files come first, since each new one would start the program anew.
  const files = snippets.map((snippet, index) => addFile(project, `${index}.ts`, snippet, reporter));
  return snippets.map(({ text, at }, index) => {
    const file = files[index];
    if (!file) return undefined;
    const errors = project
      .getProgram()
      .getSyntacticDiagnostics(file)
      .map((error) => ({
        offset: error.getStart(),
        reason: ts.flattenDiagnosticMessageText(error.compilerObject.messageText, " "),
      }));
    return { text, at, file, errors };
  });
}

export const parse = (snippet: Snippet, reporter: Reporter): Parsed | undefined =>
  parseAll([snippet], reporter)[0];

let scratch: Project | undefined;

/** What `use` makes of a snippet, whose nodes exist only meanwhile. A project of its own would cost more than parsing it. */
export function withParsed<T>(
  snippet: Snippet,
  reporter: Reporter,
  use: (parsed: Parsed) => T,
): T | undefined {
  scratch ??= syntaxProject();
  try {
    const [parsed] = parseAll([snippet], reporter, scratch);
    return parsed && use(parsed);
  } finally {
    for (const file of scratch.getSourceFiles()) file.forget();
  }
}

/** Each word of `text` that could be a name, in code or not. */
export const wordsIn = (text: string): string[] => text.match(/[\p{ID_Start}$_][\p{ID_Continue}$]*/gu) ?? [];
