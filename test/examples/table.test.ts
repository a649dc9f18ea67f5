import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  addColumn,
  deleteRows,
  insertRow,
  parseTable,
  setCell,
  tableText,
} from "../../examples/csv-editor/shared/table.js";

const runs = { seed: 6, numRuns: 1500 };
const cellsOf = ({ rows }) => rows.map(({ cells }) => cells);
const awkward = (units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 24 });
const anyText = awkward(["a", "é", "😀", " ", ",", ";", "\t", "\t", "|", '"', "\n", "\r", "\r\n", "\uFEFF"]);

function parsed(text, name) {
  try {
    return parseTable(text, name);
  } catch (error) {
    expect(error.message).toMatch(/never closed/);
    return fc.pre(false);
  }
}

test("whatever parses is written back as it was", () => {
  fc.assert(
    fc.property(anyText, (text) => {
      expect(tableText(parsed(text, "a.csv"))).toBe(text);
    }),
    runs,
  );
});

test("cells are those that csv-parse reads, and so are the failures", () => {
  const lenient = { record_delimiter: ["\r\n", "\n", "\r"], relax_column_count: true, relax_quotes: true };
  const orFailure = (read) => {
    try {
      return read();
    } catch {
      return "failure";
    }
  };
  fc.assert(
    fc.property(awkward(["a", "é", " ", ",", ",", '"', '"', "\n", "\r"]), (text) => {
      expect(orFailure(() => cellsOf(parseTable(`sep=,\n${text}`, "a.csv")))).toEqual(
        orFailure(() => parse(text, lenient)),
      );
    }),
    runs,
  );
});

test("after any edits, the text reads back as the cells that were shown", () => {
  const edit = fc.oneof(
    fc.tuple(fc.nat(), fc.nat(3), anyText).map(
      ([row, column, value]) =>
        (table) =>
          table.rows.length > 0 ? setCell(table, row % table.rows.length, column, value) : table,
    ),
    fc.nat().map((row) => (table) => insertRow(table, row % (table.rows.length + 1))),
    fc.nat(3).map((row) => (table) => deleteRows(table, new Set([row]))),
    anyText.map((heading) => (table) => addColumn(table, heading)),
  );
  fc.assert(
    fc.property(anyText, fc.array(edit, { maxLength: 4 }), (text, edits) => {
      const table = edits.reduce(
        (current, apply) => apply(current),
        parsed(`sep=\t\nh\n${text}`.replace(/(?<=[\r\n])\uFEFF+/g, ""), "a.tsv"),
      );
      expect(cellsOf(parseTable(tableText(table), "a.tsv"))).toEqual(cellsOf(table));
    }),
    runs,
  );
});

test.each([
  ["a BOM, semicolons and CRLF", "\uFEFFa;b\r\n1,5;x\r\n", "\uFEFFa;b\r\n1,5;new\r\n"],
  ["mixed line endings and no last one", "a,b\r\n1,x\n2,y", "a,b\r\n1,new\n2,y"],
  ["Excel's sep= line", "sep=;\r\na,b;c\r\n1,5;x\r\n", "sep=;\r\na,b;c\r\n1,5;new\r\n"],
  ["needless quotes", '"a","b"\n"007","x"\n', '"a","b"\n"007","new"\n'],
  ["a stray quote, and spaces", 'a,b,c\n5" nail,x, é \n', 'a,b,c\n5" nail,new, é \n'],
  ["blank and ragged rows", "a|b\n1\n\n2|3|4\n", "a|b\n1|new\n\n2|3|4\n"],
])("an edit keeps %s", (_, before, after) => {
  expect(tableText(setCell(parseTable(before, "a.csv"), 1, 1, "new"))).toBe(after);
});

test("a new row follows the file's habits", () => {
  expect(tableText(insertRow(parseTable("a;b\r\n1;2", "a.csv"), 2, ["x;y"]))).toBe('a;b\r\n1;2\r\n"x;y";');
});

test.each([
  ["a;b\n1,5;2,5\n", ";"],
  ['"a;b;c",d\n"1;2;3",4\n', ","],
  ["a\tb\n1\t2\n", "\t"],
  ["Stock report\na;b\n1;2\n", ";"],
  ["Name;Preis, netto\nA;1,5\n", ";"],
  ["Name;Preis, netto\n", ";"],
  ["Name, Vorname;Preis, netto\nA, B;1,5\n", ";"],
  ['Name;Preis, netto\nA;"1,5"\n', ";"],
  ["1,5;2,5\n3,5;4,5\n", ";"],
  ["Name\tPreis, netto\nA\t1,5\n", "\t"],
  ["id,name,a;b\n1,x,y;z\n", ","],
  ["id,notes; more\nA,x; y\n", ","],
  ["1,2,3\n4,5,6\n", ","],
  ["a, b\n1, 2\n", ","],
  ["one column\nx;y\n", ","],
])("the delimiter of %j is %j", (text, delimiter) => {
  expect(parseTable(text, "a.csv").delimiter).toBe(delimiter);
});

test("an open quote is reported, whichever the delimiter", () => {
  expect(() => parseTable('a;b\n1;"2\n', "a.csv")).toThrow("The quote on line 2 is never closed.");
});

test("a .tsv file with no tab in it is split at what it has", () => {
  expect(cellsOf(parseTable("a;b\n1;2\n", "a.tsv"))[1]).toEqual(["1", "2"]);
  expect(cellsOf(parseTable("a;b\tc\n1;2\t3\n", "a.tsv"))[1]).toEqual(["1;2", "3"]);
});
