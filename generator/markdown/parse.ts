import type { Root } from "mdast";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import remarkFrontmatter from "remark-frontmatter";
import remarkParse from "remark-parse";
import { unified } from "unified";
import type { Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { blocksOf } from "./blocks.js";
import { type Block, isTypeScriptFile, plainText } from "./document.js";
import { checkSize, markLimit, MarkdownTooLarge } from "./limits.js";
import { markupNodes, markupSyntax } from "./markup.js";

/** A component's tag or an indented fence shows that the document indents for looks, as MDX does. */
const indentsForLooks = /^[ \t]*<(?:[A-Z]|details|div|section)|^(?: {4}|\t)[ \t]*(?:```|~~~)/m;
/** Two rules around plain words are no front matter. */
const opensWithSettings = /^(?:---|\+\+\+)[ \t]*\n(?:(?:#.*|[ \t]*)\n)*(?:["']?[\w$.-]+["']?[ \t]*[:=]|\[)/;

function treeOf(text: string): Root {
  checkSize(text);
  const disable = { null: indentsForLooks.test(text) ? ["codeIndented"] : [] };
  return unified()
    .use(remarkParse)
    .data("micromarkExtensions", [gfmTable(), markupSyntax(text), markLimit(), { disable }])
    .data("fromMarkdownExtensions", [gfmTableFromMarkdown(), markupNodes])
    .use(remarkFrontmatter, opensWithSettings.test(text) ? ["yaml", "toml"] : [])
    .parse(text);
}

/** One kind of line ending, and no no-break space where it would turn a heading or an item into plain text. */
const normalized = (text: string): string =>
  text
    .replace(/^\uFEFF/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/^[ \t\u00A0\u202F>#*+|:\d.-]+/gm, (markers) => markers.replace(/[\u00A0\u202F]/g, " "));

const looksLikeTable = (block: Block): boolean =>
  block.kind === "paragraph" &&
  /^\|.*\| \||\| ?:?---+:? ?\|/.test(plainText(block.inlines.filter(({ kind }) => kind === "text")));

const looksLikeDeclaration = /^[ \t]*(?:export )?(?:interface \w+ (?:\{|extends )|type \w+ =)/m;

/** Warns about blocks that were probably meant as something that is read. */
function reportLookalikes(blocks: readonly Block[], reporter: Reporter): void {
  for (const block of blocks) {
    if (looksLikeTable(block)) reporter.report("broken-table", block.at, {});
    if (block.kind === "code" && !block.language && looksLikeDeclaration.test(block.text))
      reporter.report("unlabelled-block", block.at, { content: "a declaration", language: "ts" });
  }
}

/** The blocks of a markdown or MDX document, in order. Past a limit there are none. */
export function parseMarkdown(source: Source, reporter: Reporter): Block[] {
  const text = normalized(source.text);
  if (isTypeScriptFile(source))
    return [{ kind: "code", language: "ts", text, at: { source, line: 1, column: 1 } }];
  try {
    const blocks = blocksOf(treeOf(text), text, source, reporter);
    reportLookalikes(blocks, reporter);
    return blocks;
  } catch (error) {
    if (!(error instanceof MarkdownTooLarge)) throw error;
    reporter.report("markdown-too-large", { source, line: error.line, column: 1 }, { excess: error.message });
    return [];
  }
}
