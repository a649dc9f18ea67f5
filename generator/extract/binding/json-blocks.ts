import { noCase } from "change-case";
import { createScanner, getNodeValue, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import type { Position } from "../../diagnostics/diagnostic.js";
import type { Reporter } from "../../diagnostics/reporter.js";
import type { CodeBlock } from "../../markdown/document.js";
import type { Json } from "../../schema/schema.js";

const maxExampleDepth = 100;

/** How deep the brackets go, where each outermost one closes, and whether anything but JSON stands between them. */
function survey(text: string) {
  const scanner = createScanner(text, true);
  const found = { depth: 0, ends: [] as number[], placeholders: false };
  let depth = 0;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const token = text.slice(scanner.getTokenOffset(), scanner.getPosition());
    if (token === "{" || token === "[") found.depth = Math.max(found.depth, ++depth);
    else if ((token === "}" || token === "]") && --depth === 0) found.ends.push(scanner.getPosition());
    else if (/^(?:\.\.\.|…|<|\||(?:string|number|boolean|object)\b)/.test(token)) found.placeholders = true;
  }
  return found;
}

function positionIn({ text, at }: CodeBlock, offset: number): Position {
  const lines = text.slice(0, offset).split("\n");
  return { ...at, line: at.line + lines.length - 1, column: at.column + (lines.at(-1)?.length ?? 0) };
}

/** The values of a `json` block, which may hold several. Comments, trailing commas and bare `"key": value` members are accepted. */
export function readJsonBlock(block: CodeBlock, reporter: Reporter): Json[] {
  const bare = /^\s*"[^"\n]*"\s*:/.test(block.text);
  const text = bare ? `{${block.text}\n}` : block.text;
  const { depth, ends, placeholders } = survey(text);
  if (depth > maxExampleDepth) {
    reporter.report("example-too-deep", block.at, { limit: maxExampleDepth });
    return [];
  }
  const starts = [0, ...ends.slice(0, -1)];
  const values: Json[] = [];
  for (const [index, start] of starts.entries()) {
    const errors: ParseError[] = [];
    const tree = parseTree(text.slice(start, starts[index + 1]), errors, { allowTrailingComma: true });
    const [error] = errors;
    // The library builds objects with no prototype, so `__proto__` stays a key; this gives them the usual one.
    if (tree && !error) values.push(JSON.parse(JSON.stringify(getNodeValue(tree))) as Json);
    if (!error) continue;
    const problem = noCase(printParseErrorCode(error.error));
    const offset = Math.max(0, start + error.offset - Number(bare));
    // Words or commas between whole values make a sketch of variants.
    if (placeholders || index > 0 || problem === "end of file expected")
      reporter.report("json-sketch", block.at, {});
    else reporter.report("broken-json", positionIn(block, offset), { problem });
    return [];
  }
  return values;
}
