import { type Info, type Options, parse } from "csv-parse/browser/esm/sync";
import { stringify } from "csv-stringify/browser/esm/sync";

/** A record, with the text that it was read from. Writing that text back is what keeps a save lossless. */
export interface Row {
  readonly cells: readonly string[];
  readonly source: string;
  /** Empty for a last line that has none. */
  readonly ending: string;
}

export interface Table {
  readonly bom: string;
  readonly delimiter: string;
  readonly rows: readonly Row[];
}

const byteOrderMark = "\uFEFF";
const lineEndings = ["\r\n", "\n", "\r"];
const lenient: Options = { record_delimiter: lineEndings, relax_column_count: true, relax_quotes: true };

/** The parser counts UTF-8 bytes. This cuts `text` at such offsets. */
function cutter(text: string): (start: number, end?: number) => string {
  const bytes = new TextEncoder().encode(text);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return (start, end) => decoder.decode(bytes.subarray(start, end));
}

/** How many of the first records `delimiter` splits as it does the very first, and then into how many cells. */
function fit(text: string, delimiter: string): number {
  try {
    const records = parse(text, { ...lenient, delimiter, skip_empty_lines: true, to: 50 });
    const width = records[0]?.length ?? 0;
    return width > 1 ? records.filter(({ length }) => length === width).length + 1 - 1 / width : 0;
  } catch {
    return -1;
  }
}

function delimiterOf(text: string, name: string): string {
  if (/\.tsv$/i.test(name)) return "\t";
  const fits = [",", ";", "\t", "|"].map((delimiter) => ({ delimiter, fit: fit(text, delimiter) }));
  return fits.reduce((best, next) => (next.fit > best.fit && next.fit > 0 ? next : best)).delimiter;
}

/** Throws on a quote that is never closed. */
export function parseTable(text: string, name: string): Table {
  const bom = text.startsWith(byteOrderMark) ? byteOrderMark : "";
  const body = text.slice(bom.length);
  const delimiter = delimiterOf(body, name);
  const cut = cutter(body);
  const records = parse(body, { ...lenient, delimiter, info: true }) as unknown as {
    record: string[];
    info: Info;
  }[];
  const rows = records.map(({ record, info }, index) => {
    const line = cut(records[index - 1]?.info.bytes ?? 0, info.bytes);
    const ending = lineEndings.find((candidate) => line.endsWith(candidate)) ?? "";
    return { cells: record, source: line.slice(0, line.length - ending.length), ending };
  });
  return { bom, delimiter, rows };
}

export const tableText = ({ bom, rows }: Table): string =>
  bom + rows.map(({ source, ending }) => source + ending).join("");

export const widthOf = ({ rows }: Table): number =>
  rows.reduce((width, { cells }) => Math.max(width, cells.length), 0);

function cellSource(value: string, delimiter: string, quoted = false): string {
  // Any delimiter is quoted, so that an edit can't change which one the next reader guesses.
  const quoted_match = /[\r\n,;\t|\uFEFF]/;
  return stringify([[value]], { delimiter, eof: false, quoted, quoted_empty: quoted, quoted_match });
}

/** Each cell as it is written, with its quotes. */
function cellSources({ source }: Row, delimiter: string): string[] {
  const cut = cutter(source);
  const sources: string[] = [];
  let start = 0;
  parse(`${source}\n`, {
    ...lenient,
    delimiter,
    cast(_, { bytes }) {
      sources.push(cut(start, bytes));
      start = bytes + delimiter.length;
    },
  });
  return sources;
}

const padded = (values: readonly string[], length: number): string[] =>
  Array.from({ length: Math.max(length, values.length) }, (_, index) => values[index] ?? "");

function rowOf(cells: readonly string[], sources: readonly string[], delimiter: string, ending: string): Row {
  // Written as nothing, a lone empty cell would be no record at the end of a file.
  return { cells, source: sources.join(delimiter) || '""', ending };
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
