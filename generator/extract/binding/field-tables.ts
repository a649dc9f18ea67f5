import { distinct, groupBy } from "../../collections.js";
import { constrainedBy } from "../../declarations/index.js";
import type { Reporter } from "../../diagnostics/reporter.js";
import { type Definitions, own, type Schema } from "../../schema/schema.js";
import type { Outline } from "../outline.js";
import { type Field, type FieldList, readFieldLists } from "./field-lists.js";
import type { Sample } from "./infer.js";
import { keysOf } from "./loose-json.js";
import type { Half } from "./protocol.js";
import { typeInCell } from "./type-phrases.js";

/** What looks for its type among the tables. */
export interface Seeker {
  /** Both are absent for a key. */
  method?: string;
  half?: Half;
  sections: readonly string[];
  samples: readonly Sample[];
  /** Whether it may take a table that no example ties it to. */
  alone: boolean;
}

/** The tables and lists of fields. One types a message or a key that has no declaration. */
export class FieldTables {
  readonly #bySection: ReadonlyMap<string, FieldList[]>;
  readonly #bySubject: ReadonlyMap<string | undefined, FieldList[]>;
  readonly #taken = new Set<FieldList>();

  constructor(
    outline: Outline,
    private readonly definitions: Definitions,
    private readonly reporter: Reporter,
  ) {
    const lists = readFieldLists(outline);
    this.#bySection = groupBy(lists, ({ section }) => section);
    this.#bySubject = groupBy(lists, ({ subject }) => subject);
  }

  /**
   * `inferred` with what a free table says of it: the one that lists most keys of the seeker's examples,
   * or with no example one that is labelled for it.
   */
  take({ method, half, sections, samples, alone }: Seeker, inferred: Schema): Schema | undefined {
    const keys = distinct(samples.flatMap(({ sketch }) => (sketch.members ? keysOf(sketch) : [""]))).filter(
      (key) => key !== "_meta" && key !== "resultType",
    );
    const captioned = (method ? this.#bySubject.get(method) : undefined) ?? [];
    const table = [
      ...captioned,
      ...distinct(sections).flatMap((section) => this.#bySection.get(section) ?? []),
    ].find((each) => {
      if (this.#taken.has(each) || (half && each.half && each.half !== half)) return false;
      if (keys.length === 0) return (alone || captioned.includes(each)) && each.half === half;
      const listed = keys.filter((key) => each.fields.some(({ path }) => path[0] === key));
      // A field that it requires and an example lacks shows that the table is about something else.
      const lacking = each.fields.some(
        ({ path, required }) => required && path.length === 1 && !keys.includes(path[0] ?? ""),
      );
      return listed.length === keys.length || (listed.length * 2 >= keys.length && !lacking);
    });
    if (!table) return undefined;
    this.#taken.add(table);
    return this.#described(inferred, table.fields, 0);
  }

  #described(inferred: Schema, fields: readonly Field[], depth: number): Schema {
    const field = fields.find(({ path }) => path.length === depth);
    const stated = field ? this.#typeOf(field, inferred) : inferred;
    const inner = groupBy(
      fields.filter(({ path }) => path.length > depth),
      ({ path }) => path[depth] ?? "",
    );
    if (inner.size === 0 || stated.$ref || stated.anyOf) return stated;
    const items = inner.get("[]");
    if (items)
      return { ...stated, type: "array", items: this.#described(stated.items ?? {}, items, depth + 1) };
    if (stated.type === "array")
      return { ...stated, items: this.#described(stated.items ?? {}, [...inner.values()].flat(), depth) };
    if ((stated.type ?? "object") !== "object") return stated;
    const listed = [...inner].map(
      ([key, group]) => [key, this.#described(own(stated.properties, key) || {}, group, depth + 1)] as const,
    );
    const unlisted = Object.entries(stated.properties ?? {}).filter(([key]) => !inner.has(key));
    const required = fields
      .filter((each) => each.required && each.path.length === depth + 1)
      .map(({ path }) => path[depth] ?? "");
    const properties = Object.fromEntries([...listed, ...unlisted]);
    return {
      ...stated,
      type: "object",
      properties,
      ...(required.length > 0 && { required: distinct(required) }),
    };
  }

  #typeOf({ path, type, description, at }: Field, inferred: Schema): Schema {
    const scope = { at, definitions: this.definitions };
    const stated = type ? typeInCell(type, scope) : undefined;
    if (type && !stated && !inferred.type)
      this.reporter.report("untyped-field", at, { field: path.join(".") });
    // "object" or "array" says less than the examples do.
    const isBare = stated?.type === inferred.type && /^\W*(?:object|array)\W*$/i.test(type ?? "");
    const schema = stated && !isBare ? stated : inferred;
    return description ? { ...constrainedBy(schema, description, this.definitions), description } : schema;
  }
}
