import { UserError } from "./user-error.js";

/** A record, with the text that it was read from. Writing that text back is what keeps a save lossless. */
export interface Row {
  readonly cells: readonly string[];
  readonly source: string;
  /** Empty for a last line that has none. */
  readonly ending: string;
}

/** A cell as written: a quoted part if it starts with one, and then all up to a delimiter or a line's end. */
const cellPattern = (delimiter: string): RegExp =>
  new RegExp(`(?:"[^"]*(?:""[^"]*)*"(?!")|(?!"))[^${delimiter}\\r\\n]*`, "y");

/** Text after a closing quote makes the quotes part of the value. */
function valueOf(source: string): string {
  if (!source.startsWith('"')) return source;
  const [, quoted = "", rest] = /^"([^"]*(?:""[^"]*)*)"(.*)$/s.exec(source) ?? [];
  const value = quoted.replaceAll('""', '"');
  return rest ? `"${value}"${rest}` : value;
}

/**
 * The records of `text`, which parsing libraries give without the text of each cell.
 * `read` makes a cell from that text. Throws on a quote that is never closed.
 */
export function* recordsOf(text: string, delimiter: string, read = valueOf): Generator<Row> {
  const cell = cellPattern(delimiter);
  for (let start = 0; start < text.length; ) {
    const cells: string[] = [];
    let end = start - 1;
    do {
      const from = (cell.lastIndex = end + 1);
      if (!cell.test(text))
        throw new UserError(
          `The quote on line ${text.slice(0, from).split(/\r\n?|\n/).length} is never closed.`,
        );
      end = cell.lastIndex;
      cells.push(read(text.slice(from, end)));
    } while (text[end] === delimiter);
    const ending = text.startsWith("\r\n", end) ? "\r\n" : text.charAt(end);
    yield { cells, source: text.slice(start, end), ending };
    start = end + ending.length;
  }
}
