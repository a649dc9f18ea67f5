import { type Json, literalsOf, type Schema } from "../../schema/schema.js";

/** One schema without its combinators. `keywords` holds all that has no subschema. */
export interface Atom {
  id: number;
  kind: "atom";
  keywords: Schema;
  /** From `const` or `enum`. */
  values?: ReadonlySet<Json>;
  properties: ReadonlyMap<string, Term>;
  additional?: Term;
  prefix: readonly Term[];
  items?: Term;
}

export interface Group {
  id: number;
  kind: "all" | "any";
  members: readonly Term[];
}

/** A set of JSON values. Terms that are built alike are one object, whichever version they come from. */
export type Term =
  Atom | Group | { id: number; kind: "not"; inner: Term } | { id: number; kind: "ref"; target: () => Term };

type Children = Partial<Pick<Atom, "properties" | "additional" | "prefix" | "items">>;

const constraints = [
  "type",
  "required",
  "minProperties",
  "x-within",
  "minItems",
  "maxItems",
  "minLength",
  "maxLength",
  "pattern",
  "format",
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
] as const;

export const pick = (schema: Schema, keys: readonly (keyof Schema)[]): Schema =>
  Object.fromEntries(keys.filter((key) => schema[key] !== undefined).map((key) => [key, schema[key]]));

export const idsOf = (terms: Iterable<Term>): string =>
  Array.from(terms, (term) => term.id)
    .sort((a, b) => a - b)
    .join();

export class Terms {
  readonly #known = new Map<string, Term>();
  readonly anything = this.all([]);
  readonly nothing = this.any([]);

  #intern(key: string, create: (id: number) => Term): Term {
    const term = this.#known.get(key) ?? create(this.#known.size);
    this.#known.set(key, term);
    return term;
  }

  #group(kind: Group["kind"], terms: readonly Term[]): Term {
    const members = [...new Set(terms)];
    if (members[0] && members.length === 1) return members[0];
    return this.#intern(`${kind} ${idsOf(members)}`, (id) => ({ id, kind, members }));
  }

  all(members: readonly Term[]): Term {
    return this.#group("all", members);
  }

  any(members: readonly Term[]): Term {
    return this.#group("any", members);
  }

  not(inner: Term): Term {
    return this.#intern(`not ${inner.id}`, (id) => ({ id, kind: "not", inner }));
  }

  /** `target` is called when first needed, which lets a type refer to itself. */
  ref(name: string, target: () => Term): Term {
    return this.#intern(`ref ${name}`, (id) => ({ id, kind: "ref", target }));
  }

  /** The subschemas of `schema` are ignored: `children` stands for them. */
  atom(schema: Schema, children: Children = {}): Term {
    const { properties = new Map<string, Term>(), prefix = [], items } = children;
    const additional = children.additional === this.anything ? undefined : children.additional;
    const keywords = pick(schema, constraints);
    const values = literalsOf(schema);
    if (!keywords.type && !values) return this.anything;
    const key = JSON.stringify([
      { ...keywords, required: keywords.required?.toSorted() },
      values?.map((value) => JSON.stringify(value)).sort(),
      Array.from(properties, ([name, term]) => `${term.id} ${name}`).sort(),
      [additional?.id, items?.id, ...prefix.map((term) => term.id)],
    ]);
    const parts = { keywords, values: values && new Set(values), properties, additional, prefix, items };
    return this.#intern(key, (id) => ({ id, kind: "atom", ...parts }));
  }

  /** Turns schemas into terms, each once, with `resolve` for their references. */
  reader(resolve: (ref: string) => Term): (schema: Schema) => Term {
    const done = new WeakMap<Schema, Term>();
    const convert = (schema: Schema): Term => {
      if (schema.$ref) return resolve(schema.$ref);
      if (schema.anyOf) return this.any(schema.anyOf.map(read));
      if (schema.allOf) return this.all(schema.allOf.map(read));
      const properties = Object.entries(schema.properties ?? {});
      return this.atom(schema, {
        properties: new Map(properties.map(([key, child]) => [key, child ? read(child) : this.nothing])),
        additional: schema.additionalProperties && read(schema.additionalProperties),
        prefix: schema.prefixItems?.map(read),
        items: schema.items && read(schema.items),
      });
    };
    const read = (schema: Schema): Term => {
      const term = done.get(schema) ?? convert(schema);
      done.set(schema, term);
      return term;
    };
    return read;
  }
}
