import { parseTable, setRow, type Table, tableText } from "../shared/table.js";

interface Versions {
  base: string;
  mine: string;
  theirs: string;
}

/**
 * Puts my edited rows into their version, if it has each of those rows unchanged and in its place.
 * Anything less certain, such as other headings, is left to the user.
 */
export function mergeRows(versions: Versions, name: string): string | undefined {
  let base: Table, mine: Table, theirs: Table;
  try {
    base = parseTable(versions.base, name);
    mine = parseTable(versions.mine, name);
    theirs = parseTable(versions.theirs, name);
  } catch {
    return undefined;
  }
  const agree = (table: Table, row: number) => table.rows[row]?.source === base.rows[row]?.source;
  if (mine.rows.length !== base.rows.length || mine.delimiter !== theirs.delimiter) return undefined;
  if (!agree(mine, 0) || !agree(theirs, 0)) return undefined;
  const edited = [...mine.rows.entries()].filter(([index]) => !agree(mine, index));
  if (edited.length === 0 || !edited.every(([index]) => agree(theirs, index))) return undefined;
  return tableText(edited.reduce((table, [index, row]) => setRow(table, index, row), theirs));
}
