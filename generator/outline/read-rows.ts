import * as z from "zod/mini";
import { oncePer } from "../collections.js";
import { readTypeExpression } from "../declarations/index.js";
import type { Position } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { type Inline, plainText, type Table } from "../markdown/document.js";
import { type Facts, isCarrier, type NamedType, parties, type Slot } from "../model/facts.js";
import { type Definitions, refTo, type Schema } from "../schema/schema.js";
import { factShapes } from "../spec/stored-shapes.js";
import type { ExplicitBlocks, TableKind } from "./explicit-blocks.js";
import {
  type Cells,
  emptyCell,
  factTables,
  identifierColumn,
  inlinedMark,
  notesColumn,
  standaloneColumns,
  type TabledFact,
  type TabledList,
} from "./fact-tables.js";

/** What the explicit tables of a document state. */
export interface Stated extends Required<Pick<Facts, TabledList>> {
  identifier?: string;
  /** By the name of each standalone type. */
  directions: Map<string, NamedType["directions"]>;
  /** The declarations that stand in for an unnamed type. */
  inlined: Set<string>;
}

interface Row {
  cells: Cells;
  /** The code under "Notes". */
  notes: string[];
  section: string;
  at: Position;
}

const isCode = ({ kind }: Inline) => kind === "code";

function rowsOf({ header, rows }: Table, section: string): Row[] {
  const titles = header.map(plainText);
  return rows.map(({ cells, at }) => {
    const texts = titles.map((title, index) => [title, plainText(cells[index] ?? [])]);
    const notes = cells[titles.indexOf(notesColumn)]?.filter(isCode).map(({ value }) => value) ?? [];
    return {
      cells: Object.fromEntries(texts.filter(([, text]) => text && text !== emptyCell)),
      notes,
      section,
      at,
    };
  });
}

function fieldOf(note: string): [string, unknown] {
  const [, field = note, json = "true"] = /^(\w+): *(.+)$/.exec(note) ?? [];
  try {
    return [field, JSON.parse(json)];
  } catch {
    return [field, json];
  }
}

const strictShapeOf = oncePer((shape: (typeof factShapes)[TabledList]) => z.strictObject(shape));

/** What is wrong with the fields of a row, if anything. */
function problemWith(fields: Partial<Slot>, list: TabledList): string | undefined {
  const issue = strictShapeOf(factShapes[list]).safeParse(fields, { jitless: true }).error?.issues[0];
  if (issue?.code === "unrecognized_keys") return `\`${issue.keys[0]}\` is not a note that extgen knows`;
  if (issue?.code === "invalid_value")
    return `its ${issue.path.join(".")} is not one of ${issue.values.join(", ")}`;
  if (issue) return `its ${issue.path.join(".")} is missing or wrong`;
  return fields.carrier === undefined || isCarrier(fields.carrier)
    ? undefined
    : `\`${fields.carrier}\` is no carrier`;
}

class RowReader {
  readonly inlined = new Set<string>();

  constructor(
    private readonly blocks: ExplicitBlocks,
    private readonly definitions: Definitions,
    private readonly reporter: Reporter,
  ) {}

  rows(wanted: TableKind): Row[] {
    return this.blocks.tables.flatMap(({ kind, table, section }) =>
      kind === wanted ? rowsOf(table, section) : [],
    );
  }

  refuse({ at }: Row, problem: string): [] {
    this.reporter.report("bad-row", at, { problem });
    return [];
  }

  /** A type that can't be read has its own warning, and takes any value. */
  #type(cell: string, at: Position): Schema {
    const name = cell.replace(inlinedMark, "").trim();
    const declared = this.definitions.get(name);
    if (!declared) return readTypeExpression(name, at, this.reporter, this.definitions) ?? {};
    if (name === cell) return refTo(name);
    this.inlined.add(name);
    return declared;
  }

  /** Code under another title, where a column is missing, may be that column: "Returns" for "Result". */
  #reportUnknownColumns(list: TabledList): void {
    const { columns } = factTables[list];
    for (const { table } of this.blocks.tables.filter(({ kind }) => kind === list)) {
      const titles = table.header.map(plainText);
      const missing = columns.filter((column) => !titles.includes(column)).join(", ");
      for (const [index, title] of titles.entries()) {
        const isKnown = title === notesColumn || columns.includes(title);
        const holdsCode = table.rows.some(
          ({ cells }) => cells[index]?.every(isCode) && cells[index].length > 0,
        );
        if (missing && !isKnown && holdsCode)
          this.reporter.report("unknown-column", table.at, { title, missing });
      }
    }
  }

  facts<List extends TabledList>(list: List, slots: readonly Slot[] = []): TabledFact<List>[] {
    const kind = factTables[list];
    const seen = new Set<string>();
    this.#reportUnknownColumns(list);
    return this.rows(list).flatMap((row) => {
      const { cells, notes, section, at } = row;
      if (Object.keys(kind.types).some((column) => cells[column]?.split("`").length === 2))
        return this.refuse(row, "a `|` ends its cell even in code, so write it as `\\|`");
      for (const column of kind.plain) cells[column] &&= cells[column].toLowerCase();
      const types = Object.entries(kind.types).flatMap(([column, field]) =>
        cells[column] ? [[field, this.#type(cells[column], at)]] : [],
      );
      const fields = {
        ...kind.fieldsOf(cells, slots),
        ...Object.fromEntries([...notes.map(fieldOf), ...types]),
        section,
        origin: "declared",
      };
      const first = kind.columns[0] ?? "";
      const problem = cells[first] ? problemWith(fields, list) : `it has nothing under ${first}`;
      if (problem) return this.refuse(row, problem);
      const name: string = fields.id ?? cells[first];
      if (seen.has(name)) return this.refuse(row, `\`${name}\` already has a row`);
      seen.add(name);
      if (fields.capability && !slots.some(({ id }) => id === fields.capability))
        return this.refuse(row, `no row of keys has the capability \`${fields.capability}\``);
      return [{ ...fields, at }];
    });
  }

  directions(): Stated["directions"] {
    const [typeColumn, sentColumn] = standaloneColumns;
    const entries = this.rows("standalone").flatMap((row) => {
      const { [typeColumn]: name = "", [sentColumn]: sent } = row.cells;
      if (!this.definitions.has(name)) return this.refuse(row, `\`${name}\` is not declared`);
      const pairs = sent?.split(",").map((pair) => pair.trim().split(/ *(?:→|->) */));
      const parsed = z.optional(z.array(z.tuple([z.enum(parties), z.enum(parties)]))).safeParse(pairs);
      return parsed.success
        ? [[name, parsed.data] as const]
        : this.refuse(row, `"${sent}" is not like "host → app"`);
    });
    return new Map(entries);
  }
}

export function readRows(blocks: ExplicitBlocks, declared: Definitions, reporter: Reporter): Stated {
  const reader = new RowReader(blocks, declared, reporter);
  const slots = reader.facts("slots");
  return {
    slots,
    operations: reader.facts("operations", slots),
    resultTypes: reader.facts("resultTypes"),
    errors: reader.facts("errors"),
    identifier: reader.rows("identifier")[0]?.cells[identifierColumn],
    directions: reader.directions(),
    inlined: reader.inlined,
  };
}
