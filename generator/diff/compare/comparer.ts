import { accepts } from "../../schema/accepts.js";
import { type Definitions, type Json, refName, type Schema } from "../../schema/schema.js";
import { directReferences } from "../../schema/walk.js";
import { bothSides, type Pair, type Relation, type Side, sides, otherSide } from "../change.js";
import { fingerprint } from "./fingerprint.js";
import { isFound, type Outcome } from "./outcome.js";
import { Search } from "./search.js";
import { type Term, Terms } from "./terms.js";

/** Two versions of one schema, and the steps that all questions about them may still take. */
export interface Comparison {
  schemas: Pair<Schema>;
  steps: number;
}

export const comparisonOf = (schemas: Pair<Schema>): Comparison => ({ schemas, steps: 1_500_000 });

export interface Question {
  /** Looks only among these values. */
  among?: Term;
  /** Also tries keys that the accepting version doesn't mention, as open objects allow. */
  undeclaredKeys?: boolean;
  /** Leaves out what comes from a change in a type that both versions have. */
  ownChanges?: boolean;
}

/** `outcomes` holds the search for a value that only that side accepts. */
export function relationOf(outcomes: Pair<Outcome>): Relation {
  if (outcomes.old === "unknown" || outcomes.new === "unknown") return "unknown";
  if (isFound(outcomes.old)) return isFound(outcomes.new) ? "disjoint" : "narrower";
  return isFound(outcomes.new) ? "wider" : "same";
}

/** The names whose definition differs between the versions, and all that refer to one. */
function affectedNames(definitions: Pair<Definitions>): Set<string> {
  const affected = new Set<string>();
  const users = new Map<string, string[]>();
  for (const side of sides) {
    for (const [name, schema] of definitions[side]) {
      const twin = definitions[otherSide(side)].get(name);
      if (!twin || (twin !== schema && fingerprint(twin) !== fingerprint(schema))) affected.add(name);
      for (const used of directReferences(schema)) {
        if (!users.get(used)?.push(name)) users.set(used, [name]);
      }
    }
  }
  for (const name of affected) for (const user of users.get(name) ?? []) affected.add(user);
  return affected;
}

/** Compares schemas of two versions of a spec, through their references. */
export class Comparer {
  readonly terms = new Terms();
  readonly definitions: Pair<Definitions>;
  readonly termOf: Pair<(schema: Schema) => Term>;
  /** As `termOf`, but with the other version's definition of each type that both have. */
  readonly #borrowing: Pair<(schema: Schema) => Term>;
  /** The same, for the interpreter. */
  readonly #borrowed: Pair<Definitions>;
  readonly #declared = new Search({ undeclaredKeys: false });
  readonly #open = new Search({ undeclaredKeys: true });

  constructor(definitions: Pair<Definitions>) {
    this.definitions = definitions;
    const affected = affectedNames(definitions);
    const bodyOf = (side: Side, name: string) => definitions[side].get(name) ?? {};
    const resolve = (side: Side, name: string): Term => {
      const from = affected.has(name) ? side : "new";
      return this.terms.ref(`${from} ${name}`, () => this.termOf[from](bodyOf(from, name)));
    };
    this.termOf = bothSides((side) => this.terms.reader((ref) => resolve(side, refName(ref))));
    this.#borrowed = bothSides((side) => new Map([...definitions[side], ...definitions[otherSide(side)]]));
    this.#borrowing = bothSides((side) =>
      this.terms.reader((ref) => {
        const name = refName(ref);
        if (this.isShared(name)) return resolve(otherSide(side), name);
        return this.terms.ref(`borrowing ${name}`, () => this.#borrowing[side](bodyOf(side, name)));
      }),
    );
  }

  isShared(name: string): boolean {
    return sides.every((side) => this.definitions[side].has(name));
  }

  /** A value that `side` accepts and the other refuses. The interpreter has confirmed both. */
  onlyIn(side: Side, comparison: Comparison, question: Question = {}): Outcome {
    const { schemas } = comparison;
    const other = otherSide(side);
    const search = question.undeclaredKeys ? this.#open : this.#declared;
    const isWitness = (value: Json) =>
      accepts(schemas[side], value, this.definitions[side]) &&
      !accepts(schemas[other], value, this.definitions[other]);

    // The first of a few suspects mostly is one. Trying it spares a search through every other field.
    const suspect = question.among && search.run([question.among], [], comparison);
    if (suspect === "none") return suspect;
    if (isFound(suspect) && isWitness(suspect.value)) {
      const isOwn = !question.ownChanges || !accepts(schemas[other], suspect.value, this.#borrowed[other]);
      if (isOwn) return { value: suspect.value };
    }

    const refusing = [this.termOf[other](schemas[other])];
    if (question.ownChanges) refusing.push(this.#borrowing[other](schemas[other]));
    const outcome = search.run([question.among ?? this.termOf[side](schemas[side])], refusing, comparison);
    if (!isFound(outcome)) return outcome;
    return isWitness(outcome.value) ? { value: outcome.value } : "unknown";
  }
}
