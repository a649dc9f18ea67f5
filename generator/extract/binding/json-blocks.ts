import { createScanner, getNodeValue, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Position } from "../../diagnostics/diagnostic.js";
import type { Reporter } from "../../diagnostics/reporter.js";
import type { CodeBlock } from "../../markdown/document.js";
import type { Json } from "../../schema/schema.js";

export const maxExampleDepth = 100;

/** How deep the brackets go, and whether anything but JSON stands between them. */
function survey(text: string): { depth: number; placeholders: boolean } {
  const scanner = createScanner(text, true);
  const found = { depth: 0, placeholders: false };
  let depth = 0;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (token === "{" || token === "[") found.depth = Math.max(found.depth, ++depth);
    else if (token === "}" || token === "]") depth--;
    else if (/^(?:\.\.\.|…|<|\||(?:string|number|boolean|object)\b)/.test(token)) found.placeholders = true;
  }
  return found;
}

function positionIn({ text, at }: CodeBlock, offset: number): Position {
  const lines = text.slice(0, offset).split("\n");
  return { ...at, line: at.line + lines.length - 1, column: at.column + (lines.at(-1)?.length ?? 0) };
}

/** A whole value, and then more: variants side by side. */
const isSeveral = ([first]: readonly ParseError[]) =>
  first && printParseErrorCode(first.error) === "EndOfFileExpected";

/** The value of a `json` block. Comments, trailing commas and bare `"key": value` members are accepted. */
export function readJsonBlock(block: CodeBlock, reporter: Reporter): Json | undefined {
  const bare = /^\s*"[^"\n]*"\s*:/.test(block.text);
  const text = bare ? `{${block.text}\n}` : block.text;
  const { depth, placeholders } = survey(text);
  if (depth > maxExampleDepth) {
    reporter.report("example-too-deep", block.at, { limit: maxExampleDepth });
    return undefined;
  }
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  const [error] = errors;
  // The library builds objects with no prototype, so `__proto__` stays a key; this gives them the usual one.
  if (tree && !error) return JSON.parse(JSON.stringify(getNodeValue(tree))) as Json;
  if (placeholders || isSeveral(errors)) reporter.report("json-sketch", block.at, {});
  else if (error) {
    const problem = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, " $&")
      .toLowerCase();
    reporter.report("broken-json", positionIn(block, Math.max(0, error.offset - Number(bare))), { problem });
  }
  return undefined;
}
