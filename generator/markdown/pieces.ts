import { indentOf } from "./fences.js";
import { maxBlockLength, maxMarks, maxNesting } from "./limits.js";

/** Lines that mean the same alone as in their document. */
export interface Piece {
  text: string;
  /** What to add to a line number in `text` to get the document's. */
  offset: number;
  /** Whether it starts in the middle of a table, under a copy of the header. */
  continuesTable: boolean;
}

export interface Excess {
  line: number;
  excess: string;
}

const listMarker = /^(?:[-*+]|\d{1,9}[.)])(?:[ \t]+|$)/;
const containers = new RegExp(`^(?:\\s*(?:>|(?:[-*+]|\\d{1,9}[.)])\\s)){${maxNesting + 1}}`);
const isRule = (text: string) => /^[-*_ \t]{3,}$/.test(text) && !/-.*[*_]|[*_].*-/.test(text.slice(0, 99));
const isHeading = (text: string) => /^#{1,6}(?:\s|$)/.test(text);
const cellCount = (row: string) =>
  row
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/).length;
const isDelimiterRow = (text: string, above: string) =>
  /^[|:\s-]+$/.test(text) && text.includes("|") && text.includes("-") && cellCount(text) === cellCount(above);

/** Follows the block structure just far enough to tell where a document can be cut. */
class Structure {
  /** The column where the content of each open list item starts. */
  private readonly items: number[] = [];
  private above = "";
  private marks = 0;
  /** The first two lines of the open table, when it is in no list. */
  tableHead: string | undefined;

  /** Takes the next line, and says what it starts at the outermost level. */
  next(line: string): "block" | "row" | undefined {
    const { above, items } = this;
    this.above = line;
    if (!line) {
      this.tableHead = undefined;
      return undefined;
    }
    const text = line.slice(indentOf(line));
    const indent = line.slice(0, indentOf(line)).replaceAll("\t", "    ").length;
    const marker = isRule(text) ? undefined : listMarker.exec(text)?.[0];
    // Only a bullet or the number 1 may interrupt a paragraph.
    const opensItem =
      marker && (!above || items.length > 0 || (text !== marker && /^(?:\D|1\D)/.test(marker)));
    const opens = !above || opensItem || isHeading(text) || isHeading(above);
    if (opens || text.startsWith(">")) this.tableHead = undefined;
    if (opens || this.tableHead || /^(?:\||>\s*(?:$|[-*+|] ))/.test(text)) this.marks = 0;
    this.marks += text.match(/[*_[\]`<]/g)?.length ?? 0;
    if (this.tableHead) return "row";
    if (!opens) {
      if (items.length === 0 && isDelimiterRow(text, above)) this.tableHead = `${above}\n${line}\n`;
      return undefined;
    }
    while (indent < (items.at(-1) ?? 0)) items.pop();
    const outermost = items.length === 0;
    if (opensItem) items.push(indent + Math.max(marker.length, 2));
    return outermost ? "block" : undefined;
  }

  /** The limit that the last line went past. */
  get excess(): string | undefined {
    if (this.items.length > maxNesting || (containers.test(this.above) && !isRule(this.above))) {
      return `nests lists or quotes more than ${maxNesting} deep`;
    }
    return this.marks > maxMarks ? `has more than ${maxMarks} markup characters in one paragraph` : undefined;
  }
}

/** remark is not linear in the length of its input, so it gets a document in pieces of about `size` characters. */
export function piecesOf(lines: readonly string[], size: number): Piece[] | Excess {
  const pieces: Piece[] = [];
  const structure = new Structure();
  let piece: Piece = { text: "", offset: 0, continuesTable: false };
  let block = { line: 1, length: 0 };
  for (const [index, line] of lines.entries()) {
    const starts = structure.next(line);
    if (starts) block = { line: index + 1, length: 0 };
    block.length += line.length;
    if (block.length > maxBlockLength) {
      return { line: block.line, excess: `runs for more than ${maxBlockLength} characters without a break` };
    }
    const { excess, tableHead = "" } = structure;
    if (excess) return { line: index + 1, excess };
    if (starts && piece.text.length >= size + 2 * tableHead.length) {
      pieces.push(piece);
      piece = { text: tableHead, offset: tableHead ? index - 2 : index, continuesTable: starts === "row" };
    }
    piece.text += `${line}\n`;
  }
  return [...pieces, piece];
}
