import { groupBy } from "../../collections.js";
import { constrainedBy } from "../../declarations/index.js";
import type { Reporter } from "../../diagnostics/reporter.js";
import { markedText, plainText, type Table } from "../../markdown/document.js";
import { type Definitions, isJsonObject, type Schema } from "../../schema/schema.js";
import { captionAt, type Outline } from "../outline.js";
import type { Sample } from "./infer.js";
import type { Half } from "./message-types.js";
import { lastSentence } from "./sentences.js";
import { typeInCode, typeNamedBy } from "./type-phrases.js";

interface Field {
  path: string[];
  required: boolean;
  row: Table["rows"][number];
}

interface FieldTable {
  section: string;
  /** The half of a message that its header, caption or heading calls it. */
  half?: Half;
  fields: Field[];
  columns: { type: number; description: number };
}

/** What looks for its type among the tables. */
export interface Seeker {
  /** Absent for a key. */
  half?: Half;
  sections: readonly string[];
  samples: readonly Sample[];
  /** Whether it may take a table that no example ties it to. */
  alone: boolean;
}

const fieldName = /^([\w$-]+(?:\.[\w$-]+){0,8})(\?)?$/;

function halfNamedBy(text: string): Half | undefined {
  if (/\b(?:results?|responses?|returns?)\b/i.test(text)) return "result";
  return /\b(?:params?|parameters?|arguments?|request)\b/i.test(text) ? "params" : undefined;
}

function readFieldTable(
  { header, rows }: Table,
  labels: readonly string[],
): Omit<FieldTable, "section"> | undefined {
  const titles = header.map(plainText);
  const column = (title: RegExp) => titles.findIndex((each) => title.test(each));
  const [type, required] = [column(/^type$/i), column(/^required\??$/i)];
  const [first = ""] = titles;
  if (type < 1 || !/\b(?:field|param|parameter|argument|property|name|key)s?$/i.test(first)) return undefined;
  const fields = rows.flatMap((row): Field[] => {
    const [, name, optional] = fieldName.exec(plainText(row.cells[0] ?? [])) ?? [];
    const isRequired =
      !optional && /^(?:yes|true|required|[✓✔✅]\uFE0F?)$/iu.test(plainText(row.cells[required] ?? []));
    return name ? [{ path: name.split("."), required: isRequired, row }] : [];
  });
  if (fields.length === 0 || fields.length < rows.length) return undefined;
  const half = [first, ...labels].map(halfNamedBy).find(Boolean);
  return {
    half,
    fields,
    columns: { type, description: column(/^(?:description|notes?|meaning|details)$/i) },
  };
}

/** The tables that list fields with their types. One types a message or a key that has no declaration. */
export class FieldTables {
  readonly #bySection: ReadonlyMap<string, FieldTable[]>;
  readonly #taken = new Set<FieldTable>();

  constructor(
    { placed }: Outline,
    private readonly definitions: Definitions,
    private readonly reporter: Reporter,
  ) {
    const tables = placed.flatMap(({ block, section, heading }, index) => {
      if (block.kind !== "table") return [];
      const table = readFieldTable(block, [lastSentence(captionAt(placed, index)), heading]);
      return table ? [{ ...table, section }] : [];
    });
    this.#bySection = groupBy(tables, ({ section }) => section);
  }

  /** The schema of the free table that lists the keys of the seeker's examples. With no example, one that is labelled for it. */
  take({ half, sections, samples, alone }: Seeker): Schema | undefined {
    const keys = samples
      .flatMap(({ value }) => (isJsonObject(value) ? Object.keys(value) : [""]))
      .filter((key) => key !== "_meta");
    const table = sections
      .flatMap((section) => this.#bySection.get(section) ?? [])
      .find((each) => {
        if (this.#taken.has(each) || (each.half && each.half !== half)) return false;
        if (keys.length === 0) return alone && each.half === half;
        const listed = new Set(each.fields.map(({ path }) => path[0]));
        return keys.every((key) => listed.has(key));
      });
    if (!table) return undefined;
    this.#taken.add(table);
    return this.#objectOf(table.fields, table, 0);
  }

  #objectOf(fields: readonly Field[], table: FieldTable, depth: number): Schema {
    const members = [...groupBy(fields, ({ path }) => path[depth] ?? "")].map(([key, group]) => {
      const field = group.find(({ path }) => path.length === depth + 1);
      const inner = group.filter(({ path }) => path.length > depth + 1);
      const stated = field ? this.#typeOf(field, table) : {};
      const nests = inner.length > 0 && (!field || stated.type === "object");
      return {
        key,
        schema: nests ? { ...stated, ...this.#objectOf(inner, table, depth + 1) } : stated,
        field,
      };
    });
    const required = members.filter(({ field }) => field?.required).map(({ key }) => key);
    const properties = Object.fromEntries(members.map(({ key, schema }) => [key, schema]));
    return { type: "object", properties, ...(required.length > 0 && { required }) };
  }

  #typeOf({ path, row: { cells, at } }: Field, { columns }: FieldTable): Schema {
    const cell = cells[columns.type] ?? [];
    const scope = { at, definitions: this.definitions };
    const type = typeInCode(plainText(cell), scope) ?? typeNamedBy(markedText(cell), scope);
    if (!type) this.reporter.report("untyped-field", at, { field: path.join(".") });
    const description = markedText(cells[columns.description] ?? []);
    return description
      ? { ...constrainedBy(type ?? {}, description, this.definitions), description }
      : (type ?? {});
  }
}
