import type { Heading as HeadingNode, Nodes, Table as TableNode } from "mdast";
import type { Position, Source } from "../diagnostics/diagnostic.js";
import type { Block, Paragraph } from "./document.js";
import { languageOf } from "./fences.js";
import { inlinesOf } from "./inlines.js";
import { anchorsIn } from "./markup.js";
import type { Piece } from "./pieces.js";
import type { References } from "./references.js";

type Nesting = Pick<Paragraph, "parent" | "listed" | "quoted">;

const customAnchor = / ?\{ ?#([^\s{}]+) ?\} ?$/;

/** Flattens the tree of each piece, in order, into one list of blocks. */
export class BlockList {
  readonly blocks: Block[] = [];
  #lineNumbers: readonly number[] = [];

  constructor(
    private readonly source: Source,
    private readonly references: References,
  ) {}

  add(tree: Nodes, { lineNumbers, continuesTable }: Piece): void {
    this.#lineNumbers = lineNumbers;
    const start = this.blocks.length;
    this.visit(tree, { listed: false, quoted: false });
    const [table, rest] = [this.blocks[start - 1], this.blocks[start]];
    if (!continuesTable || table?.kind !== "table" || rest?.kind !== "table") return;
    table.rows.push(...rest.rows);
    this.blocks.splice(start, 1);
  }

  private at({ position }: Nodes, below = 0): Position {
    const { line = 1, column = 1 } = position?.start ?? {};
    return { source: this.source, line: (this.#lineNumbers[line - 1] ?? 1) + below, column };
  }

  private visit(node: Nodes, nesting: Nesting): void {
    if (node.type === "heading" && !nesting.quoted) this.heading(node);
    else if (node.type === "paragraph" || node.type === "heading") {
      const inlines = inlinesOf(node.children, this.references);
      const visible = inlines.some(({ value }) => value.trim());
      if (visible) this.blocks.push({ kind: "paragraph", inlines, ...nesting, at: this.at(node) });
    } else if (node.type === "code") {
      const language = languageOf(node.lang ?? "");
      this.blocks.push({ kind: "code", language, text: node.value, at: this.at(node, node.lang ? 1 : 0) });
    } else if (node.type === "table") this.table(node);
    else if (node.type === "listItem") {
      const start = this.blocks.length;
      for (const child of node.children) {
        const lead = this.blocks[start];
        const parent = child.type === "list" && lead?.kind === "paragraph" ? lead : nesting.parent;
        this.visit(child, { ...nesting, parent, listed: true });
      }
    } else if ("children" in node) {
      const inner = node.type === "blockquote" ? { ...nesting, quoted: true } : nesting;
      for (const child of node.children) this.visit(child, inner);
    }
  }

  private heading(node: HeadingNode): void {
    const inlines = inlinesOf(node.children, this.references);
    const anchors = node.children.flatMap((child) => (child.type === "html" ? anchorsIn(child.value) : []));
    const last = inlines.at(-1);
    const custom = last?.kind === "text" ? customAnchor.exec(last.value) : null;
    if (last && custom?.[1]) {
      anchors.push(custom[1]);
      last.value = last.value.slice(0, custom.index);
    }
    this.blocks.push({ kind: "heading", depth: node.depth, inlines, anchors, at: this.at(node) });
  }

  private table(node: TableNode): void {
    const [header, ...rows] = node.children.map((row) => ({
      cells: row.children.map((cell) => inlinesOf(cell.children, this.references)),
      at: this.at(row),
    }));
    this.blocks.push({ kind: "table", header: header?.cells ?? [], rows, at: this.at(node) });
  }
}
