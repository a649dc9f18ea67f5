import type { Position } from "../../diagnostics/diagnostic.js";
import type { Reporter } from "../../diagnostics/reporter.js";
import type { CodeBlock } from "../../markdown/document.js";
import { keysOf, maxDepth, type Sketch, SketchReader, TooDeep } from "./loose-json.js";

/** A value in a code block, and the comments or words just before it there. */
export interface Labelled {
  sketch: Sketch;
  label: string;
}

export const isJsonBlock = ({ language }: CodeBlock): boolean => language.startsWith("json");

const comments = /\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

/** A `ts` block that sketches messages and declares nothing. */
const isPseudoCode = ({ text }: CodeBlock): boolean =>
  /^\s*\{/.test(text.replace(comments, "")) && !/^(?:export )?(?:interface|type|enum) /m.test(text);

/** Whether a block is TypeScript to read declarations from. A change to one of MCP's types often comes as a diff. */
export const declares = (block: CodeBlock): boolean =>
  block.language === "diff"
    ? /^[+ ]*(?:export )?(?:interface|type) \w+/m.test(block.text)
    : block.language === "ts" && !isPseudoCode(block);

/** Where a value may start in a block that is no JSON: a line, after the `data:` of a stream, an arrow or `curl -d`. */
const startOfLine =
  /^(?:data: ?|(?:.{0,400} )?(?:-d|--data(?:-raw)?) '|(?:[\w ]{0,20}(?:<?-+>?|[→←])[\w ]{0,20}:? ?))?(?=\{)/gm;
const anyStart = /\/\/.*|\/\*[^]*?(?:\*\/|$)|(?=\{|^[ \t]*\[)/gm;
const protocolKey = /^(?:jsonrpc|method|result|params|_meta)$|capabilities$/i;

function nextStart(text: string, from: number, starts: RegExp): number | undefined {
  starts.lastIndex = from;
  for (let match = starts.exec(text); match; match = starts.exec(text)) {
    if (!match[0].startsWith("/")) return starts.lastIndex;
  }
  return undefined;
}

function readValues(reader: SketchReader, json: boolean): Labelled[] {
  const { text } = reader;
  const first = reader.peek();
  const label = text.slice(0, reader.offset);
  if (json && /^(?:"[^"\n]*"\s*:|\w+\??:\s*[{[])/.test(text.slice(reader.offset)) && !/^data:/m.test(text))
    return [{ sketch: reader.object(undefined), label }];
  if (json && first === '"') return [{ sketch: reader.value(), label }];
  const values: Labelled[] = [];
  for (let end = 0; ; end = reader.offset) {
    const start = nextStart(text, end, json ? anyStart : startOfLine);
    if (start === undefined) return values;
    reader.offset = start;
    // A comment on the first line inside a value labels it too.
    const inside = /^\s*\{\s*(\/\/.*)/.exec(text.slice(start, start + 200))?.[1] ?? "";
    values.push({ sketch: reader.value(), label: `${text.slice(end, start)} ${inside}`.trim() });
  }
}

/** Every value in a block, and the first slip in its syntax. */
export function readBlock(
  block: CodeBlock,
  reporter: Reporter,
): { values: Labelled[]; slip?: { problem: string; at: Position } } {
  const isDiff = (isJsonBlock(block) || block.language === "diff") && /^\+/m.test(block.text);
  const reader = new SketchReader(isDiff ? block.text.replace(/^-(?!\d).*|^\+/gm, "") : block.text);
  try {
    const values = readValues(reader, isJsonBlock(block) || isDiff);
    const [slip] = reader.slips;
    const line = block.at.line + reader.text.slice(0, slip?.offset).split("\n").length - 1;
    return { values, slip: slip && { problem: slip.problem, at: { ...block.at, line } } };
  } catch (error) {
    if (!(error instanceof TooDeep)) throw error;
    reporter.report("example-too-deep", block.at, { limit: maxDepth });
    return { values: [] };
  }
}

/** The values that a block shows. Outside `json` and pseudo-code, only those that look like MCP's count, or that are `announced`. */
export function valuesIn(block: CodeBlock, announced: boolean, reporter: Reporter): Labelled[] {
  const json = isJsonBlock(block);
  if (block.language === "diff" && declares(block)) return [];
  if (!json && !/^(?:ts|js|http|sse|sh|bash|shell|te?xt|diff|)$/.test(block.language)) return [];
  const { values, slip } = readBlock(block, reporter);
  if (json && slip && !values.some(({ sketch }) => hasTypes(sketch)))
    reporter.report("broken-json", slip.at, { problem: slip.problem });
  if (json || announced || (block.language === "ts" && isPseudoCode(block))) return values;
  return values.filter(({ sketch }) => keysOf(sketch).some((key) => protocolKey.test(key)));
}

/** Whether a sketch is pseudo-code, which says what may be there, and not one sample of it. */
export const hasTypes = ({ code, members, items = [] }: Sketch): boolean =>
  code !== undefined || [...(members?.values() ?? items)].some(hasTypes);
