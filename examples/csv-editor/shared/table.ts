import { stringify } from "csv-stringify/browser/esm/sync";
import { type Row, recordsOf } from "./records.js";
import { UserError } from "./user-error.js";

export interface Table {
  /** What comes before the first record: a byte order mark, and Excel's `sep=` line. */
  readonly preamble: string;
  readonly delimiter: string;
  readonly rows: readonly Row[];
}

const sampleSize = 50;

/** A delimiter that is more likely text: before a space, or as a decimal comma. */
const likelyText = /[,;|] |\d,(?=\d)/g;

/** How many of the first records `delimiter` splits alike, and how often it stands there for no other reason. */
function fit(text: string, delimiter: string) {
  const sample: Row[] = [];
  try {
    for (const row of recordsOf(text, delimiter))
      if (row.source !== "" && sample.push(row) === sampleSize) break;
  } catch {
    // A quote that never closes is reported when the text is read whole.
  }
  const widths = sample.map(({ cells }) => cells.length);
  // A title above the headings has no delimiter at all.
  const width = widths.find((cells) => cells > 1) ?? 1;
  const alike = widths.filter((cells) => cells === width).length;
  const splits = width > 1 && (width === widths[0] || alike > widths.length / 2);
  const bare = sample.map(({ source }) => source.replace(/"[^"]*"/g, "").replace(likelyText, "")).join("");
  return { delimiter, alike: splits ? alike : 0, uses: bare.split(delimiter).length };
}

function delimiterOf(text: string, name: string): string {
  const isTsv = /\.tsv$/i.test(name);
  if (isTsv && text.includes("\t")) return "\t";
  // In a tie the comma comes last, since it is the most usual in text.
  const [best] = ["\t", ";", "|", ","]
    .map((delimiter) => fit(text, delimiter))
    .sort((a, b) => b.alike - a.alike || b.uses - a.uses);
  return best?.alike ? best.delimiter : isTsv ? "\t" : ",";
}

/** Throws on a quote that is never closed, and on what is not text. */
export function parseTable(text: string, name: string): Table {
  if (text.includes("\0"))
    throw new UserError("It has NUL characters, as UTF-16 does. Save it as “CSV UTF-8”.");
  const [preamble = "", declared] = /^\uFEFF?(?:sep=([,;\t|])(?:\r\n?|\n))?/.exec(text) ?? [];
  const body = text.slice(preamble.length);
  const delimiter = declared ?? delimiterOf(body, name);
  return { preamble, delimiter, rows: [...recordsOf(body, delimiter)] };
}

export const tableText = ({ preamble, rows }: Table): string =>
  preamble + rows.map(({ source, ending }) => source + ending).join("");

export const widthOf = ({ rows }: Table): number =>
  rows.reduce((width, { cells }) => Math.max(width, cells.length), 0);

function cellSource(value: string, delimiter: string, quoted = false): string {
  // Any delimiter is quoted, so that an edit can't change which one the next reader guesses.
  const quoted_match = /[\r\n,;\t|\uFEFF]/;
  return stringify([[value]], { delimiter, eof: false, quoted, quoted_empty: quoted, quoted_match });
}

/** Each cell as it is written, with its quotes. */
function cellSources({ source }: Row, delimiter: string): string[] {
  const [written] = recordsOf(source, delimiter, (text) => text);
  return [...(written?.cells ?? [])];
}

const padded = (values: readonly string[], length: number): string[] =>
  Array.from({ length: Math.max(length, values.length) }, (_, index) => values[index] ?? "");

function rowOf(cells: readonly string[], sources: readonly string[], delimiter: string, ending: string): Row {
  // Written as nothing, a lone empty cell would be no record at the end of a file.
  return { cells, source: sources.join(delimiter) || '""', ending };
}

/** Replaces a row, but not its line ending, which depends on what follows. */
export function setRow(table: Table, index: number, row: Row): Table {
  return { ...table, rows: table.rows.with(index, { ...row, ending: table.rows[index]?.ending ?? "" }) };
}

/** Changes the text of one cell and of nothing else. A short row grows to reach it. */
export function setCell(table: Table, rowIndex: number, column: number, value: string): Table {
  const { delimiter, rows } = table;
  const row = rows[rowIndex];
  if (!row) throw new RangeError(`The table has no row ${rowIndex + 1}.`);
  if (row.cells[column] === value) return table;
  const sources = padded(cellSources(row, delimiter), column + 1);
  sources[column] = cellSource(value, delimiter, sources[column]?.startsWith('"'));
  const cells = padded(row.cells, column + 1).with(column, value);
  return { ...table, rows: rows.with(rowIndex, rowOf(cells, sources, delimiter, row.ending)) };
}

/** The new row ends as its neighbour does, and a file with no final line ending keeps it so. */
export function insertRow(table: Table, index: number, values: readonly string[] = []): Table {
  const { delimiter, rows } = table;
  const newline = rows[0]?.ending || "\n";
  const cells = padded(values, widthOf(table) || 1);
  const sources = cells.map((value) => cellSource(value, delimiter));
  const above = rows[index - 1];
  if (above?.ending !== "")
    return {
      ...table,
      rows: rows.toSpliced(index, 0, rowOf(cells, sources, delimiter, above?.ending ?? newline)),
    };
  const last = rowOf(cells, sources, delimiter, "");
  return { ...table, rows: rows.toSpliced(index - 1, 1, { ...above, ending: newline }, last) };
}

export function deleteRows(table: Table, indexes: ReadonlySet<number>): Table {
  const rows = table.rows.filter((_, index) => !indexes.has(index));
  // A blank line's LF would join the lone CR that now stands before it, and the two rows would be one.
  const apart = rows.map((row, index) =>
    row.source === "" && rows[index - 1]?.ending === "\r" && row.ending === "\n"
      ? { ...row, source: '""' }
      : row,
  );
  return { ...table, rows: apart };
}

export function addColumn(table: Table, heading: string): Table {
  const column = widthOf(table);
  const { delimiter } = table;
  const rows = table.rows.map((row, index) => {
    if (index > 0 && row.source === "") return row;
    const value = index === 0 ? heading : "";
    const source =
      row.source + delimiter.repeat(column + 1 - row.cells.length) + cellSource(value, delimiter);
    return { ...row, cells: [...padded(row.cells, column), value], source };
  });
  return { ...table, rows };
}
