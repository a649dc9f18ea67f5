import { own, refName, type Schema } from "../../schema/schema.js";
import { bothSides, otherSide, type Pair, type Side, sides } from "../change.js";
import type { Comparer } from "../compare/comparer.js";
import { canonicalJson, fingerprint } from "../compare/fingerprint.js";
import type { Term } from "../compare/terms.js";
import { code, listed } from "../../text/wording.js";
import { type Arm, armsOf, describeArm, type Part, shapeOf } from "./arms.js";
import { deprecation, type Edit, type Place } from "./edit.js";
import { walkContainer } from "./members.js";
import { pairArms } from "./pairing.js";

const deepest = 60;
const mostVisitsOfOnePair = 8;

/**
 * Walks two versions of a schema side by side and lists where they are written differently. It does
 * not enter a type that both versions have, whose changes are listed once, at that type.
 */
export class Walker {
  readonly edits: Edit[] = [];
  /** The sides that lack a key which the other mentions, and so accept anything under it. */
  readonly moreOpen = new Set<Side>();
  readonly comparer: Comparer;
  readonly #entered = new Set<string>();
  readonly #visits = new Map<string, number>();
  readonly #numbers = new Map<Schema, number>();

  constructor(comparer: Comparer) {
    this.comparer = comparer;
  }

  termOf(side: Side, schemas: readonly Schema[]): Term {
    return this.comparer.terms.all(schemas.map(this.comparer.termOf[side]));
  }

  add({ path, arms }: Place, edit: Omit<Edit, "path" | "arms" | "suspects"> & Partial<Edit>): void {
    this.edits.push({ path, arms, suspects: {}, ...edit });
  }

  /** A value at `place` must meet all the schemas of its side. */
  walk(schemas: Pair<readonly Schema[]>, place: Place): void {
    const prints = bothSides((side) => schemas[side].map(fingerprint).sort().join());
    const key = `${prints.old}/${prints.new}`;
    if (prints.old === prints.new || this.#entered.has(key) || this.#entered.size > deepest) return;
    // References can bring the walk to one pair exponentially often. Fields that are merely alike are many pairs.
    const refers = sides.some((side) => schemas[side].some((one) => one.$ref ?? one.anyOf ?? one.allOf));
    const nodes = sides.map((side) => schemas[side].map((one) => this.#numberOf(one)).join()).join("/");
    const visits = (this.#visits.get(nodes) ?? 0) + 1;
    if (refers && visits > mostVisitsOfOnePair) return;
    this.#visits.set(nodes, visits);
    this.#entered.add(key);
    this.#annotations(schemas, place);
    const { old, new: next } = bothSides((side) => armsOf(schemas[side], this.comparer.definitions[side]));
    if (old && next) this.#alternatives({ old, new: next }, schemas, place);
    this.#entered.delete(key);
  }

  #numberOf(schema: Schema): number {
    const number = this.#numbers.get(schema) ?? this.#numbers.size;
    this.#numbers.set(schema, number);
    return number;
  }

  #alternatives(arms: Pair<Arm[]>, schemas: Pair<readonly Schema[]>, place: Place): void {
    const { terms } = this.comparer;
    const names = bothSides((side) => new Set(arms[side].flatMap((arm) => arm.parts.flatMap((p) => p.via))));
    const isInherited = (part: Part) => part.via.some((name) => names.old.has(name) && names.new.has(name));
    const isOwn = (arm: Arm) => arm.parts.length === 0 || !arm.parts.every(isInherited);
    const allows = (side: Side, key: string) =>
      arms[side].some((arm) => arm.parts.some((part) => own(part.schema.properties, key)));
    const { pairs, rest } = pairArms(arms);
    for (const pair of pairs.filter((pair) => isOwn(pair.old) || isOwn(pair.new))) {
      const labels = [...new Set(sides.map((side) => describeArm(pair[side])))].sort();
      const inArm = pairs.length > 1 ? { ...place, arms: [...place.arms, ...labels.slice(0, 1)] } : place;
      walkContainer(this, pair, inArm, { isInherited, allows });
    }

    const textsOf = (list: Arm[]) => new Set(list.map(describeArm).sort());
    const texts = bothSides((side) => textsOf(rest[side]));
    const only = bothSides((side) => {
      const twins = new Set(rest[otherSide(side)].map((arm) => this.termOf(otherSide(side), shapeOf(arm))));
      return rest[side].filter((arm) => isOwn(arm) && !twins.has(this.termOf(side, shapeOf(arm))));
    });
    if (only.old.length + only.new.length > 0) {
      const named = bothSides((side) =>
        [...textsOf(only[side])].filter((t) => !texts[otherSide(side)].has(t)),
      );
      const suspects = bothSides((side) => {
        const values = terms.any(only[side].map((arm) => this.termOf(side, shapeOf(arm))));
        const refused = terms.not(this.termOf(otherSide(side), schemas[otherSide(side)]));
        return place.around[side](terms.all([values, refused]));
      });
      const kept = arms.old.length > only.old.length && arms.new.length > only.new.length;
      const declared = sides.every((side) =>
        only[side].every(({ parts }) =>
          parts.some(({ via }) => via.some((name) => !this.comparer.isShared(name))),
        ),
      );
      this.add(place, {
        kind: "changed",
        phrase: alternativesPhrase(named, kept),
        suspects,
        declared: kept && declared,
      });
    }

    const retired = bothSides((side) => textsOf(arms[side].filter((arm) => arm.deprecated)));
    const staying = textsOf(arms.old);
    const newlyRetired = [...retired.new].filter((text) => staying.has(text) && !retired.old.has(text));
    if (newlyRetired.length > 0 && arms.new.some(isOwn)) {
      this.add(place, {
        kind: "deprecated",
        phrase: `deprecates ${listed(newlyRetired)}`,
        atLeast: "compatible",
      });
    }
  }

  /** The first value of an annotation, through the types that only one version has. */
  #annotation(side: Side, schemas: readonly Schema[], keyword: "default" | "deprecated"): string | undefined {
    const nodes = new Set(schemas);
    for (const node of nodes) {
      if (node[keyword] !== undefined) return canonicalJson(node[keyword]);
      const name = node.$ref && refName(node.$ref);
      const target = name && !this.comparer.isShared(name) && this.comparer.definitions[side].get(name);
      for (const inner of target ? [target] : (node.allOf ?? [])) nodes.add(inner);
    }
    return undefined;
  }

  #annotations(schemas: Pair<readonly Schema[]>, place: Place): void {
    const deprecated = bothSides((side) => this.#annotation(side, schemas[side], "deprecated") === "true");
    if (deprecated.old !== deprecated.new)
      this.add(place, { ...deprecation(deprecated.new), atLeast: "compatible" });
    const { old, new: next } = bothSides((side) => this.#annotation(side, schemas[side], "default"));
    if (old === next) return;
    const now = next === undefined ? "has no stated default" : `defaults to ${code(next)}`;
    const before = old === undefined ? "none was stated" : `it was ${code(old)}`;
    this.add(place, { kind: "changed", phrase: `now ${now} (${before})`, atLeast: "review" });
  }
}

function alternativesPhrase(named: Pair<string[]>, kept: boolean): string {
  const { old, new: next } = bothSides((side) => listed(named[side], kept ? "and" : "or"));
  if (!old && !next) return "{verb} in its alternatives";
  if (!kept) return `{verb} from ${old || "no value"} to ${next || "no value"}`;
  return listed([...(next ? [`now also allows ${next}`] : []), ...(old ? [`no longer allows ${old}`] : [])]);
}
