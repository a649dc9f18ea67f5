import GithubSlugger from "github-slugger";
import type { Code, Nodes, PhrasingContent, Root, Table as TableNode } from "mdast";
import type { Position, Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { type Block, type Heading, type Paragraph, plainText } from "./document.js";
import { inlinesOf } from "./inlines.js";
import { languageOf } from "./languages.js";
import { anchorsIn, conflictMarker, hiddenConstructs } from "./markup.js";

type Nesting = Pick<Paragraph, "parent" | "listed" | "quoted">;

const customAnchor = / ?\{ ?#([^\s{}]+) ?\} ?$/;

/** The target of each link definition. Of two with one label, the first holds. */
function linkTargets(node: Nodes, targets = new Map<string, string>()): Map<string, string> {
  if (node.type === "definition" && !targets.has(node.identifier)) targets.set(node.identifier, node.url);
  if ("children" in node && node.type !== "paragraph" && node.type !== "table")
    for (const child of node.children) linkTargets(child, targets);
  return targets;
}

/** Flattens remark's tree of `text` into one list of blocks. */
class BlockList {
  readonly blocks: Block[] = [];
  readonly #slugger = new GithubSlugger();
  readonly #targets: Map<string, string>;
  #heading?: Heading;
  /** Anchors on lines of their own go to the heading just below them, or else to the one above. */
  #looseAnchors: string[] = [];

  constructor(
    tree: Root,
    private readonly text: string,
    private readonly source: Source,
    private readonly reporter: Reporter,
  ) {
    this.#targets = linkTargets(tree);
    this.#visit(tree, { listed: false, quoted: false });
    this.#settleAnchors();
  }

  #at(node: Nodes | undefined, below = 0): Position {
    const { line = 1, column = 1 } = node?.position?.start ?? {};
    return { source: this.source, line: line + below, column };
  }

  #settleAnchors(): void {
    for (const anchor of this.#looseAnchors) this.#heading?.anchors.push(anchor);
    this.#looseAnchors = [];
  }

  #add(block: Block): void {
    if (block.kind === "heading") this.#heading = block;
    this.#settleAnchors();
    this.blocks.push(block);
  }

  #visit(node: Nodes, nesting: Nesting): void {
    if (node.type === "heading" && !nesting.quoted)
      this.#addHeading(node.depth, node.children, this.#at(node));
    else if (node.type === "paragraph" || node.type === "heading") this.#addParagraph(node.children, nesting);
    else if (node.type === "code") this.#addCode(node);
    else if (node.type === "table") this.#addTable(node);
    else if (node.type === "html") this.#passOver(node.value, this.#at(node));
    else if (node.type === "listItem") {
      const start = this.blocks.length;
      for (const child of node.children) {
        const lead = this.blocks[start];
        const parent = child.type === "list" && lead?.kind === "paragraph" ? lead : nesting.parent;
        this.#visit(child, { ...nesting, parent, listed: true });
      }
    } else if ("children" in node) {
      const inner = node.type === "blockquote" ? { ...nesting, quoted: true } : nesting;
      for (const child of node.children) this.#visit(child, inner);
    }
  }

  /** To remark, an HTML heading is a paragraph that starts with its tag. */
  #addParagraph(children: readonly PhrasingContent[], nesting: Nesting): void {
    const [first] = children;
    const depth = first?.type === "html" ? /^<h([1-6])[\s>]/.exec(first.value)?.[1] : undefined;
    const end = depth ? children.findIndex((it) => it.type === "html" && it.value === `</h${depth}>`) + 1 : 0;
    if (end > 0) this.#addHeading(Number(depth), children.slice(0, end), this.#at(first));
    const inlines = inlinesOf(children.slice(end), this.#targets);
    if (inlines.some(({ value }) => value.trim()))
      this.#add({ kind: "paragraph", inlines, ...nesting, at: this.#at(children[end]) });
  }

  #addHeading(depth: number, children: readonly PhrasingContent[], at: Position): void {
    const inlines = inlinesOf(children, this.#targets);
    const anchors = children.flatMap((child) => (child.type === "html" ? anchorsIn(child.value) : []));
    const last = inlines.at(-1);
    const custom = last?.kind === "text" ? customAnchor.exec(last.value) : null;
    if (last && custom?.[1]) {
      anchors.push(custom[1]);
      last.value = last.value.slice(0, custom.index);
    }
    this.#add({
      kind: "heading",
      depth,
      inlines,
      anchors: [this.#slugger.slug(plainText(inlines)), ...anchors],
      at,
    });
  }

  #addCode(node: Code): void {
    const { start, end } = node.position ?? {};
    const written = this.text.slice(start?.offset, end?.offset);
    const fence = /^(?:`{3,}|~{3,})/.exec(written)?.[0];
    const language = languageOf(node.lang ?? "");
    const lastLine = written.slice(written.lastIndexOf("\n") + 1 || written.length);
    if (fence && !lastLine.replace(/^[\s>]*/, "").startsWith(fence)) {
      const isLast = this.text.slice(end?.offset).trim() === "";
      if (!isLast) this.reporter.report("fence-cut-short", this.#at(node), {});
      else
        return this.reporter.report("never-closed", this.#at(node), {
          construct: "code fence",
          closer: fence.slice(0, 16),
        });
    }
    const above = this.blocks.at(-1);
    const caption = above && "inlines" in above ? plainText(above.inlines) : undefined;
    this.#add({ kind: "code", language, text: node.value, caption, at: this.#at(node, fence ? 1 : 0) });
  }

  #addTable(node: TableNode): void {
    const [header, ...rows] = node.children.map((row) => ({
      cells: row.children.map((cell) => inlinesOf(cell.children, this.#targets)),
      at: this.#at(row),
    }));
    this.#add({ kind: "table", header: header?.cells ?? [], rows, at: this.#at(node) });
  }

  #passOver(markup: string, at: Position): void {
    const { closer, tag } = hiddenConstructs.find(({ opens }) => opens.test(markup)) ?? {};
    if (conflictMarker.test(markup)) this.reporter.report("merge-conflict", at, {});
    else if (!closer) this.#looseAnchors.push(...anchorsIn(markup));
    else if (!markup.includes(closer))
      this.reporter.report("never-closed", at, {
        construct: closer.startsWith("</") ? "element" : "comment",
        closer,
      });
    else if (tag) this.reporter.report("unread-html", at, { tag });
    else if (!markup.trimEnd().endsWith(closer)) {
      const value = markup.slice(markup.indexOf(closer) + closer.length).trim();
      const line = at.line + markup.split("\n").length - 1;
      const nesting = { listed: false, quoted: false };
      this.#add({ kind: "paragraph", inlines: [{ kind: "text", value }], ...nesting, at: { ...at, line } });
    }
  }
}

export const blocksOf = (tree: Root, text: string, source: Source, reporter: Reporter): Block[] =>
  new BlockList(tree, text, source, reporter).blocks;
