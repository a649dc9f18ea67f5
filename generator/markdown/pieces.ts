import { maxBlock, maxLines, maxParts } from "./limits.js";
import { Structure } from "./structure.js";

/** Lines that mean the same alone as in their document. */
export interface Piece {
  text: string;
  /** The number that each line of `text` has in the document. */
  lineNumbers: number[];
  /** Whether it starts in the middle of a table, under a copy of the header. */
  continuesTable: boolean;
}

/** A limit that the document goes past, and where. */
export interface Excess {
  line: number;
  excess: string;
}

/** The length past which a piece is cut at a boundary that is likely, but not certain. */
const overdue = 16_384;

const count = (amount: number): string => amount.toLocaleString("en-US");

/** remark is not linear in the length of its input, so it gets a document in pieces of about `size` characters. */
export function piecesOf(lines: readonly string[], size: number): Piece[] | Excess {
  if (lines.length > maxLines) return { line: 1, excess: `has more than ${count(maxLines)} lines` };
  const pieces: Piece[] = [];
  const structure = new Structure();
  let piece: Piece = { text: "", lineNumbers: [], continuesTable: false };
  let block = { line: 1, characters: 0, lines: 0 };
  /** The header and the delimiter row of the open table. */
  let head: number[] = [];
  let parts = 0;
  const add = (index: number) => {
    piece.text += `${lines[index] ?? ""}\n`;
    piece.lineNumbers.push(index + 1);
  };

  for (const [index, line] of lines.entries()) {
    // One blank line means as much as many, and a lifted fence leaves many.
    if (!line && !lines[index - 1]) continue;
    const tooLong = line.length > maxBlock.characters;
    const starts = tooLong ? "block" : structure.next(line);
    if (starts) block = { line: index + 1, characters: 0, lines: 0 };
    block.characters += line.length;
    block.lines++;
    for (const unit of ["characters", "lines"] as const) {
      if (block[unit] <= maxBlock[unit]) continue;
      return {
        line: block.line,
        excess: `runs for more than ${count(maxBlock[unit])} ${unit} without a break`,
      };
    }
    parts += line ? line.split(/[.!?] |\|/).length : 0;
    const excess =
      parts > maxParts ? `has more than ${count(maxParts)} sentences and cells` : structure.excess;
    if (excess) return { line: index + 1, excess };

    if (starts !== "row") head = [];
    else if (head.length === 0) head = [index - 2, index - 1];
    const repeated = head.reduce((length, row) => length + (lines[row]?.length ?? 0), 0);
    const wanted = (structure.certain ? size : Math.max(size, overdue)) + 2 * repeated;
    if (starts && piece.text.length > wanted) {
      pieces.push(piece);
      piece = { text: "", lineNumbers: [], continuesTable: starts === "row" };
      for (const row of head) add(row);
    }
    add(index);
  }
  return [...pieces, piece];
}
