import { isDeepStrictEqual } from "node:util";
import { pascalCase } from "change-case";
import type { PhrasingContent, RootContent, Table } from "mdast";
import remarkGfm from "remark-gfm";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import { groupBy } from "../collections.js";
import { wireSchemas } from "../emit/wire-schemas.js";
import { schemasOf } from "../link/example-check.js";
import type { Fact, Facts, NamedType, SupportTable } from "../model/facts.js";
import type { Model } from "../model/model.js";
import { type Definitions, type Schema } from "../schema/schema.js";
import { directReferences, reachedNames } from "../schema/walk.js";
import { coreDefinitions } from "../spec/core-schema.js";
import { UniqueNames } from "../unique-names.js";
import { fullSample, type MadeExample, operationExample, slotExample, typeExample } from "./examples.js";
import {
  emptyCell,
  type FactTable,
  factTables,
  identifierColumn,
  inlinedMark,
  notesColumn,
  standaloneColumns,
  type TabledFact,
  tabledLists,
  typesIn,
} from "./fact-tables.js";
import { headingsOf } from "./print-headings.js";
import { cellText, declarationText } from "./print-types.js";

type Cell = PhrasingContent[];

const text = (value: string): PhrasingContent => ({ type: "text", value });
const code = (value: string): PhrasingContent => ({ type: "inlineCode", value });

const table = (header: readonly string[], rows: readonly Cell[][]): Table => ({
  type: "table",
  children: [header.map((title) => [text(title)]), ...rows].map((cells) => ({
    type: "tableRow",
    children: cells.map((cell) => ({
      type: "tableCell",
      children: cell.length > 0 ? cell : [text(emptyCell)],
    })),
  })),
});

const supportWords = {
  supported: "Supported",
  partial: "Partial",
  planned: "Planned",
  unsupported: "Not supported",
};

function supportTable({ columns, rows }: SupportTable, slugs: ReadonlyMap<string, string>): Table {
  const cells = rows.map(({ title, section, cells }): Cell[] => [
    [section ? { type: "link", url: `#${slugs.get(section)}`, children: [text(title)] } : text(title)],
    ...columns.map(({ id }) => [text(supportWords[cells[id] ?? "partial"])]),
  ]);
  return table(["Feature", ...columns.map(({ title }) => title)], cells);
}

/** Where a fact stands and where it came from is no part of its row. */
const unprinted = new Set(["section", "origin", "origins", "at"]);

/** The fields that reading `cells` would not give, as `deprecated` or `versions: {"to":"2025-11-25"}`. */
function notesOf(fact: TabledFact, kind: FactTable, read: object): Cell {
  const given = new Map(Object.entries(read));
  const typed = Object.values(kind.types);
  const notes = Object.entries(fact).flatMap(([field, value]) => {
    if (value === undefined || unprinted.has(field) || typed.includes(field)) return [];
    if (isDeepStrictEqual(given.get(field), value)) return [];
    return value === true ? field : `${field}: ${JSON.stringify(value)}`;
  });
  return notes.flatMap((note, index) => (index > 0 ? [text(", "), code(note)] : code(note)));
}

/** The types that the rows of keys and methods don't lead to, or don't give the direction of. */
function standaloneTypes(facts: Facts): NamedType[] {
  const definitions = new Map(facts.types.map(({ name, schema }) => [name, schema]));
  const carried = tabledLists.flatMap((list) =>
    (facts[list] ?? []).flatMap((fact) => typesIn(fact, factTables[list]).map(([, schema]) => schema)),
  );
  const used = new Set([...carried, ...definitions.values()].flatMap(directReferences));
  const roots = facts.types.filter(({ name }) => !used.has(name));
  const reached = reachedNames([...carried, ...roots.map(({ schema }) => schema)], definitions);
  return facts.types.filter(({ name, directions }) => directions ?? !reached.has(name));
}

export interface OutlineOptions {
  /** A comment for the first line. */
  remark?: string;
  /** The document linked with its supplements, whose tighter types the examples then fit. */
  model?: Model;
}

/** Prints the parts of one outline. */
class Printer {
  readonly #names: UniqueNames;
  readonly #definitions: Definitions;
  readonly #schemaOf: ReturnType<typeof schemasOf>;
  /** The declarations of the section at hand. */
  #declarations: string[] = [];

  constructor(
    private readonly facts: Facts,
    model: Model | undefined,
  ) {
    this.#names = new UniqueNames(facts.types.map(({ name }) => name));
    this.#schemaOf = schemasOf(model ?? facts);
    this.#definitions = model
      ? wireSchemas(model)
      : new Map([...coreDefinitions(), ...facts.types.map(({ name, schema }) => [name, schema] as const)]);
  }

  #typeCell(schema: Schema, wish: string): Cell {
    const short = cellText(schema);
    if (short) return [code(short)];
    const name = this.#names.claim(pascalCase(wish).replace(/^(?![A-Z])/, "The"));
    this.#declarations.push(declarationText(name, schema));
    return [code(name), text(` ${inlinedMark}`)];
  }

  #row(fact: TabledFact, kind: FactTable): Map<string, Cell> {
    const cells = kind.cellsOf(fact, this.facts.slots);
    const row = new Map<string, Cell>();
    for (const [column, value] of Object.entries(cells))
      if (value) row.set(column, [kind.plain.includes(column) ? text(value) : code(value)]);
    const subject = "key" in fact ? fact.key : cells[kind.columns[0] ?? ""];
    for (const [column, schema] of typesIn(fact, kind))
      row.set(column, this.#typeCell(schema, `${subject} ${column === "Type" ? "value" : column}`));
    return row.set(notesColumn, notesOf(fact, kind, kind.fieldsOf(cells, this.facts.slots)));
  }

  factTable(facts: readonly TabledFact[], kind: FactTable): Table[] {
    const rows = facts.map((fact) => this.#row(fact, kind));
    const columns = [...kind.columns, notesColumn].filter(
      (column) => kind.required.includes(column) || rows.some((row) => row.get(column)?.length),
    );
    const cells = rows.map((row) => columns.map((column) => row.get(column) ?? []));
    return rows.length > 0 ? [table(columns, cells)] : [];
  }

  /** The block of `types`, and of the inlined types of the rows printed since the last block. */
  typeBlock(types: readonly NamedType[]): RootContent[] {
    const all = [...types.map(({ name, schema }) => declarationText(name, schema)), ...this.#declarations];
    this.#declarations = [];
    return all.length > 0 ? [{ type: "code", lang: "ts", value: all.join("\n\n") }] : [];
  }

  example(example: MadeExample): RootContent[] {
    const schema = this.#schemaOf({ ...example.subject, path: [] });
    const value = schema && fullSample(schema, this.#definitions);
    // An empty object shows nothing that the row doesn't.
    if (value === undefined || (example.subject.as !== "type" && isDeepStrictEqual(value, {}))) return [];
    return [
      { type: "paragraph", children: example.caption.map((part, index) => (index % 2 ? code : text)(part)) },
      { type: "code", lang: "json", value: JSON.stringify(example.around(value), null, 2) },
    ];
  }
}

function standaloneTable(types: readonly NamedType[]): Table[] {
  const rows = types.map(({ name, directions }) => [
    [code(name)],
    directions ? [text(directions.map((pair) => pair.join(" → ")).join(", "))] : [],
  ]);
  return rows.length > 0 ? [table(standaloneColumns, rows)] : [];
}

const markdown = unified().use(remarkStringify).use(remarkGfm, { tablePipeAlign: false });

/** The facts of a document as explicit markdown, which has none of its sentences, comments or examples. */
export function printOutline(facts: Facts, { remark, model }: OutlineOptions = {}): string {
  const printer = new Printer(facts, model);
  const { headings, slugs } = headingsOf(facts);
  const bySection = <F extends Fact>(list: readonly F[] = []) => {
    const groups = groupBy(list, ({ section }) => section);
    return (id: string) => groups.get(id) ?? [];
  };
  const [types, standalone] = [bySection(facts.types), bySection(standaloneTypes(facts))];
  const [slots, operations, tables] = [
    bySection(facts.slots),
    bySection(facts.operations),
    bySection(facts.tables),
  ];
  const tabled = tabledLists.map((list) => ({
    kind: factTables[list],
    of: bySection<TabledFact>(facts[list]),
  }));

  const body = (id: string): RootContent[] => [
    ...tables(id).map((each) => supportTable(each, slugs)),
    ...tabled.flatMap(({ kind, of }) => printer.factTable(of(id), kind)),
    ...standaloneTable(standalone(id)),
    ...printer.typeBlock(types(id)),
    ...slots(id).flatMap((slot) => printer.example(slotExample(slot))),
    ...operations(id).flatMap((operation) =>
      (["params", "result"] as const).flatMap((half) => printer.example(operationExample(operation, half))),
    ),
    ...standalone(id).flatMap(({ name }) => printer.example(typeExample(name))),
  ];
  const children: RootContent[] = [
    ...(remark ? [{ type: "html", value: `<!-- ${remark} -->` } as const] : []),
    ...(headings.get("") ?? []),
    ...(facts.identifier ? [table([identifierColumn], [[[code(facts.identifier)]]])] : []),
    ...body(""),
    ...facts.sections.flatMap(({ id }) => [...(headings.get(id) ?? []), ...body(id)]),
  ];
  return markdown.stringify({ type: "root", children });
}
