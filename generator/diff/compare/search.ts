import { familyOf } from "../../schema/schema.js";
import { findArray, findObject, type Searcher } from "./containers.js";
import { type Goal, goalOf } from "./goal.js";
import { firstFound, type Outcome } from "./outcome.js";
import { among, findNumber, findString } from "./scalars.js";
import { type Atom, type Group, idsOf, type Term } from "./terms.js";

/** Inclusion between unions of objects is exponential at worst, so a search gives up past these. */
const stepsPerSearch = 200_000;
const deepest = 700;

const kinds = ["string", "number", "boolean", "null", "array", "object"] as const;

/**
 * Finds a value that is in some terms and out of others, or proves that there is none. "A is within
 * B" is the case of no value in A and out of B, and otherwise the value found is the witness.
 */
export class Search implements Searcher {
  readonly undeclaredKeys: boolean;
  readonly #settled = new Map<string, Outcome>();
  /** The goals under way, each with whether a deeper one relied on its having no value. */
  readonly #open = new Map<string, boolean>();
  readonly #provenEmpty: string[] = [];
  readonly #undecided = new Set<string>();
  #steps = 0;
  #depth = 0;

  constructor(options: { undeclaredKeys: boolean }) {
    this.undeclaredKeys = options.undeclaredKeys;
  }

  /** Starts a search, which takes its steps from `budget`. */
  run(inside: readonly Term[], outside: readonly Term[], budget: { steps: number }): Outcome {
    const allowed = Math.min(stepsPerSearch, budget.steps);
    this.#steps = allowed;
    this.#undecided.clear();
    this.#provenEmpty.length = 0;
    const outcome = this.find(inside, outside);
    budget.steps -= allowed - this.#steps;
    return outcome;
  }

  step(size: number, run: () => Outcome): Outcome {
    if (this.#steps <= 0 || this.#depth >= deepest) return "unknown";
    this.#steps -= size;
    this.#depth++;
    const outcome = run();
    this.#depth--;
    return outcome;
  }

  find(inside: readonly Term[], outside: readonly Term[]): Outcome {
    if (this.#steps <= 0) return "unknown";
    const key = `${idsOf(new Set(inside))}/${idsOf(new Set(outside))}`;
    const known = this.#settled.get(key);
    if (known) return known;
    if (this.#undecided.has(key)) return "unknown";
    if (this.#open.has(key)) {
      // JSON is finite: if a value needs one of its own kind inside, a smaller one will do.
      this.#open.set(key, true);
      return "none";
    }

    const mark = this.#provenEmpty.length;
    this.#open.set(key, false);
    const goal = goalOf(inside, outside);
    const outcome = this.step(goal.held.size + goal.refused.size + 1, () => this.#split(goal));
    if (outcome !== "none" && this.#open.get(key)) {
      for (const doubted of this.#provenEmpty.splice(mark)) this.#settled.delete(doubted);
    }
    this.#open.delete(key);
    if (outcome === "unknown") this.#undecided.add(key);
    else this.#settled.set(key, outcome);
    if (outcome === "none") this.#provenEmpty.push(key);
    return outcome;
  }

  #split({ inside, outside, unions, intersections, held, refused }: Goal): Outcome {
    if ([...held].some((term) => refused.has(term))) return "none";
    const within = (union?: Group) => [...inside, ...unions.filter((other) => other !== union)];
    const beyond = (group?: Group) => [...outside, ...intersections.filter((other) => other !== group)];
    const waysOut = (group: Group) => group.members.filter((member) => !held.has(member));
    const leave = (group: Group) =>
      firstFound(waysOut(group), (member) => this.find(within(), [...beyond(group), member]));

    // What two intersections share cancels out here, before their unions could multiply.
    const forced = intersections.find((group) => waysOut(group).length < 2);
    if (forced) return leave(forced);
    const [union] = unions;
    const [intersection] = intersections;
    if (unions.length > 1) {
      const covered = (one: Term) => unions.some((part) => this.find([part], [one]) === "none");
      if (intersections.some((group) => waysOut(group).every(covered))) return "none";
      if (beyond().length > 0 && unions.some((part) => this.find([part], beyond()) === "none")) return "none";
      if (inside.length > 1 && this.find(inside, []) === "none") return "none";
    }
    if (union) {
      const members = union.members.filter((member) => !refused.has(member));
      return firstFound(members, (member) => this.find([...within(union), member], beyond()));
    }

    const listed = inside.find((atom) => atom.values)?.values;
    if (listed && !intersection) return this.step(listed.size, () => among(listed, inside, outside));
    const all = beyond();
    if (all.length > 1) {
      // Most arms of a union share no value with this one, and need no way out.
      const overlapping = all.filter((term) => this.find([...inside, term], []) !== "none");
      if (overlapping.length < all.length) return this.find(inside, overlapping);
    }
    return intersection ? leave(intersection) : this.#byKind(inside, outside);
  }

  #byKind(inside: Atom[], outside: Atom[]): Outcome {
    // With nothing to stay out of, only the required fields are looked at.
    const sizeOf = ({ properties, keywords }: Atom) =>
      outside.length > 0 || inside.some((atom) => atom.keywords.minProperties)
        ? properties.size
        : (keywords.required?.length ?? 0);
    const size = [...inside, ...outside].reduce((sum, atom) => sum + sizeOf(atom) + 1, 0);
    const possible = kinds.filter((kind) => inside.every((atom) => familyOf(atom.keywords.type) === kind));
    return firstFound(possible, (kind) =>
      this.step(size, () => {
        const alike = outside.filter((atom) => familyOf(atom.keywords.type) === kind);
        switch (kind) {
          case "null":
            return among([null], inside, outside);
          case "boolean":
            return among([true, false], inside, outside);
          case "number":
            return findNumber(inside, [...alike, ...outside.filter((atom) => !atom.keywords.type)]);
          case "string":
            return findString(inside, [...alike, ...outside.filter((atom) => !atom.keywords.type)]);
          case "array":
            return findArray(this, inside, alike);
          case "object":
            return findObject(this, inside, alike);
        }
      }),
    );
  }
}
