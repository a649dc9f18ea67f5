import { split } from "change-case";
import { distinct, groupBy, oncePer } from "../../collections.js";
import type { NamedType } from "../../model/facts.js";
import type { Topics } from "../../model/topics.js";
import { accepts } from "../../schema/accepts.js";
import { type Definitions, refTo } from "../../schema/schema.js";
import { declaredKeys, shapesOf } from "../../schema/shapes.js";
import { directReferences } from "../../schema/walk.js";
import { keysOf, type Sketch } from "./loose-json.js";

/** The words of a name, in lower case and in the singular. */
export const wordsOf = (name: string): string[] =>
  split(name).map((word) => word.toLowerCase().replace(/s$/, ""));

const ownKeys = (sketch: Sketch) => keysOf(sketch).filter((key) => key !== "_meta" && key !== "resultType");
const wordClue = (word: string) => `word ${word}`;
const keyClue = (key: string) => `key ${key}`;

/** The document's declarations, and which of them still wait for their place on the wire. */
export class DeclaredTypes {
  readonly #bySection: ReadonlyMap<string, NamedType[]>;
  readonly #byTop: ReadonlyMap<string, NamedType[]>;
  readonly #words: ReadonlyMap<string, string[]>;
  readonly #taken = new Set<string>();
  /** A section of thousands of types is searched once for each message in it. */
  readonly #indexOf = oncePer((types: readonly NamedType[]) => {
    const entries = types.flatMap((type, position) => {
      const keys = shapesOf([refTo(type.name)], this.definitions).flatMap(declaredKeys);
      const clues = [...this.wordsOf(type.name).map(wordClue), ...keys.map(keyClue)];
      return distinct(clues).map((clue) => ({ clue, type, position }));
    });
    return groupBy(entries, ({ clue }) => clue);
  });

  constructor(
    readonly all: readonly NamedType[],
    readonly definitions: Definitions,
    readonly topics: Topics,
  ) {
    // A type that another contains is placed by that one.
    for (const { name, schema } of all) {
      for (const used of directReferences(schema)) if (used !== name) this.#taken.add(used);
    }
    this.#words = new Map(all.map(({ name }) => [name, wordsOf(name)]));
    this.#bySection = groupBy(all, (type) => type.section);
    this.#byTop = groupBy(all, (type) => topics.top(type.section));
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

  /** The types of `section` and of the sections above and below it. */
  around(section: string): NamedType[] {
    return this.#near(section, this.#underTop(section));
  }

  /** Those around `section` that might fit `sketch` or have `word` in their name. */
  like(section: string, sketch: Sketch, word = ""): NamedType[] {
    if (!sketch.members) return this.around(section);
    const index = this.#indexOf(this.#underTop(section));
    const [fewest = []] = ownKeys(sketch)
      .map((key) => index.get(keyClue(key)) ?? [])
      .sort((a, b) => a.length - b.length);
    const found = [...(index.get(wordClue(word)) ?? []), ...fewest].sort((a, b) => a.position - b.position);
    return this.#near(section, distinct(found.map(({ type }) => type)));
  }

  #underTop(section: string): readonly NamedType[] {
    return this.#byTop.get(this.topics.top(section)) ?? [];
  }

  #near(section: string, types: readonly NamedType[]): NamedType[] {
    const above = new Set(this.topics.lineage(section));
    return types.filter((type) => above.has(type.section) || this.topics.contains(section, type.section));
  }

  /** The free types of the whole document whose names have all of `words`. */
  namedAfter(words: readonly string[]): NamedType[] {
    const [fewest = []] = words
      .map((word) => this.#indexOf(this.all).get(wordClue(word)) ?? [])
      .sort((a, b) => a.length - b.length);
    return fewest
      .map(({ type }) => type)
      .filter(({ name }) => this.isFree(name) && words.every((word) => this.wordsOf(name).includes(word)));
  }

  /**
   * Whether `sketch` is an instance of the type and not merely allowed by it, as `{}` is by any open object.
   * One that leaves something out can be judged only by its keys.
   */
  fits({ name }: NamedType, sketch: Sketch): boolean {
    const schema = refTo(name);
    if (sketch.exact && !accepts(schema, sketch.value ?? null, this.definitions)) return false;
    const shapes = shapesOf([schema], this.definitions);
    if (!sketch.members)
      return sketch.exact && shapes.some((shape) => shape.some((part) => part.type || "const" in part));
    const keys = ownKeys(sketch);
    const declared = new Set(shapes.flatMap(declaredKeys));
    return keys.length > 0 && keys.every((key) => declared.has(key));
  }
}
