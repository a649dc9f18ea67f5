import GithubSlugger from "github-slugger";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import remarkParse from "remark-parse";
import { unified } from "unified";
import type { Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { BlockList } from "./blocks.js";
import { type Block, type Heading, isTypeScriptFile, plainText } from "./document.js";
import { piecesOf } from "./pieces.js";
import { References } from "./references.js";
import { type Anchor, scan } from "./scan.js";

/** As in MDX, a tag starts no raw block, so the markdown inside it is still read. */
function parserFor(hasComponents: boolean) {
  const disable = { null: hasComponents ? ["htmlFlow", "codeIndented"] : ["htmlFlow"] };
  return unified()
    .use(remarkParse)
    .data("micromarkExtensions", [gfmTable(), { disable }])
    .data("fromMarkdownExtensions", [gfmTableFromMarkdown()]);
}

/** Gives each heading its slug, and each loose anchor to the heading just below it, or else the one above. */
function withAnchors(parts: readonly (Block | Anchor)[]): Block[] {
  const slugger = new GithubSlugger();
  const blocks: Block[] = [];
  let heading: Heading | undefined;
  let loose: string[] = [];
  for (const part of parts) {
    if (part.kind === "anchor") {
      loose.push(part.name);
      continue;
    }
    if (part.kind === "heading") {
      heading = part;
      heading.anchors.unshift(slugger.slug(plainText(heading.inlines)));
    }
    for (const name of loose) heading?.anchors.push(name);
    loose = [];
    blocks.push(part);
  }
  return blocks;
}

const looksLikeTable = (block: Block): boolean =>
  block.kind === "paragraph" &&
  /^\|.*\| \||\| ?:?---+:? ?\|/.test(plainText(block.inlines.filter(({ kind }) => kind === "text")));

const unlabelled = [
  {
    looks: /^[ \t]*(?:export )?(?:interface \w+ (?:\{|extends )|type \w+ =)/m,
    content: "a declaration",
    language: "ts",
  },
  { looks: /^\s*\{[^]*"(?:jsonrpc|_meta)"\s*:/, content: "a JSON example", language: "json" },
];

/** Warns about blocks that were probably meant as something that is read. */
function reportLookalikes(blocks: readonly Block[], reporter: Reporter): void {
  for (const block of blocks) {
    if (looksLikeTable(block)) reporter.report("broken-table", block.at, {});
    const meant =
      block.kind === "code" && !block.language && unlabelled.find(({ looks }) => looks.test(block.text));
    if (meant)
      reporter.report("unlabelled-block", block.at, { content: meant.content, language: meant.language });
  }
}

/** The blocks of a markdown or MDX document, in order. Past a limit there are none. */
export function parseMarkdown(source: Source, reporter: Reporter, pieceSize = 2_048): Block[] {
  if (isTypeScriptFile(source))
    return [
      {
        kind: "code",
        language: "ts",
        text: source.text.replace(/\r\n?/g, "\n"),
        at: { source, line: 1, column: 1 },
      },
    ];
  const { lines, lifted, hasComponents } = scan(source, reporter);
  const pieces = piecesOf(lines, pieceSize);
  if (!Array.isArray(pieces)) {
    reporter.report(
      "markdown-too-large",
      { source, line: pieces.line, column: 1 },
      { excess: pieces.excess },
    );
    return [];
  }
  const parser = parserFor(hasComponents);
  const references = new References(lines);
  const list = new BlockList(source, references);
  for (const piece of pieces) list.add(parser.parse(references.withDefinitions(piece.text)), piece);
  const blocks = withAnchors([...list.blocks, ...lifted].sort((a, b) => a.at.line - b.at.line));
  reportLookalikes(blocks, reporter);
  return blocks;
}
