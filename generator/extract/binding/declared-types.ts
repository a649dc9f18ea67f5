import { split } from "change-case";
import { groupBy } from "../../collections.js";
import type { NamedType } from "../../model/facts.js";
import type { Topics } from "../../model/topics.js";
import { accepts } from "../../schema/accepts.js";
import { type Definitions, isJsonObject, type Json, refTo } from "../../schema/schema.js";
import { declaredKeys, shapesOf } from "../../schema/shapes.js";
import { directReferences } from "../../schema/walk.js";

/** The words of a name, in lower case and in the singular. */
export const wordsOf = (name: string): string[] =>
  split(name).map((word) => word.toLowerCase().replace(/s$/, ""));

/** The document's declarations, and which of them still wait for their place on the wire. */
export class DeclaredTypes {
  readonly #bySection: ReadonlyMap<string, NamedType[]>;
  readonly #byTop: ReadonlyMap<string, NamedType[]>;
  readonly #words: ReadonlyMap<string, string[]>;
  readonly #taken = new Set<string>();

  constructor(
    types: readonly NamedType[],
    readonly definitions: Definitions,
    readonly topics: Topics,
  ) {
    // A type that another contains is placed by that one.
    for (const { name, schema } of types) {
      for (const used of directReferences(schema)) if (used !== name) this.#taken.add(used);
    }
    this.#words = new Map(types.map(({ name }) => [name, wordsOf(name)]));
    this.#bySection = groupBy(types, (type) => type.section);
    this.#byTop = groupBy(types, (type) => topics.top(type.section));
  }

  wordsOf(name: string): readonly string[] {
    return this.#words.get(name) ?? [];
  }

  take(name: string): void {
    this.#taken.add(name);
  }

  isFree(name: string): boolean {
    return !this.#taken.has(name);
  }

  in(section: string): readonly NamedType[] {
    return this.#bySection.get(section) ?? [];
  }

  freeIn(section: string): NamedType[] {
    return this.in(section).filter(({ name }) => this.isFree(name));
  }

  /** The free types of `section` and of the sections above and below it. */
  freeAround(section: string): NamedType[] {
    const { topics } = this;
    const above = new Set(topics.lineage(section));
    return (this.#byTop.get(topics.top(section)) ?? []).filter(
      (type) => this.isFree(type.name) && (above.has(type.section) || topics.contains(section, type.section)),
    );
  }

  /** Whether `value` is an instance of the type and not merely allowed by it, as `{}` is by any open object. */
  fits({ name }: NamedType, value: Json): boolean {
    const schema = refTo(name);
    if (!accepts(schema, value, this.definitions)) return false;
    const shapes = shapesOf([schema], this.definitions);
    if (!isJsonObject(value))
      return shapes.some((shape) => shape.some((part) => part.type || "const" in part));
    const keys = Object.keys(value).filter((key) => key !== "_meta");
    const declared = new Set(shapes.flatMap(declaredKeys));
    return keys.length > 0 && keys.every((key) => declared.has(key));
  }
}
