import { indentOf } from "./fences.js";
import { maxMarks, maxNesting } from "./limits.js";

const listMarker = /^(?:[-*+]|\d{1,9}[.)])(?:[ \t]+|$)/;
const containers = new RegExp(`^(?:\\s*(?:>|(?:[-*+]|\\d{1,9}[.)])\\s)){${maxNesting + 1}}`);
/** A row, a link definition, or in a quote a new paragraph or item. */
const startsAfresh = /^(?:\||\[[^\]]+\]: |[>\s]*(?:$|(?:[-*+|]|\d+\.) ))/;
const isRule = (text: string) => /^(?:-[- \t]{2,}|\*[* \t]{2,}|_[_ \t]{2,})$/.test(text);
const isHeading = (text: string) => /^#{1,6}(?:\s|$)/.test(text);
const isUnderline = (line: string) => /^ {0,3}(?:=+|-+)\s*$/.test(line);
const cellCount = (row: string) =>
  row
    .trim()
    .replace(/^\||\|$/g, "")
    .split(/(?<!\\)\|/).length;
const isDelimiterRow = (text: string, above: string) =>
  /^[|:\s-]+$/.test(text) && text.includes("|") && text.includes("-") && cellCount(text) === cellCount(above);

/** Follows the block structure just far enough to tell where a document can be cut. */
export class Structure {
  /** The column where the content of each open list item starts. */
  private readonly items: number[] = [];
  private above = "";
  private marks = 0;
  /** Whether the line above closed a heading. */
  private underHeading = false;
  /** Whether a table is open, outside any list. */
  private inTable = false;
  /** False where indentation, an empty item or a ragged table makes a corner case that only remark can settle. */
  certain = true;

  /** Takes the next line, and says what it starts at the outermost level. */
  next(line: string): "block" | "row" | undefined {
    const { above, items } = this;
    this.above = line;
    if (!line) {
      this.inTable = false;
      return undefined;
    }
    const text = line.slice(indentOf(line));
    const indent = line.slice(0, indentOf(line)).replaceAll("\t", "    ").length;
    const marker = isRule(text) ? undefined : listMarker.exec(text)?.[0];
    // Only a bullet or the number 1 may interrupt a paragraph.
    const opensItem =
      marker && (!above || items.length > 0 || (text !== marker && /^(?:\D|1\D)/.test(marker)));
    const opens = !above || opensItem || isHeading(text) || this.underHeading;
    this.underHeading =
      isHeading(text) || (!opens && items.length === 0 && !this.inTable && isUnderline(line));
    if (opens || text.startsWith(">")) this.inTable = false;
    if (opens || this.inTable || startsAfresh.test(text)) this.marks = 0;
    this.marks += text.match(/[*_[\]`<]/g)?.length ?? 0;
    if (!opens) {
      this.certain &&= line.startsWith("|") && above.startsWith("|");
      if (this.inTable) return "row";
      if (items.length === 0 && isDelimiterRow(text, above)) this.inTable = true;
      return undefined;
    }
    while (indent < (items.at(-1) ?? 0)) items.pop();
    const outermost = items.length === 0;
    if (opensItem) items.push(indent + Math.max(marker.length, 2));
    const interrupts = isHeading(text) || /^(?:[-*+]|1[.)]) +\S/.test(text);
    this.certain = indent === 0 && (!above || interrupts);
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
