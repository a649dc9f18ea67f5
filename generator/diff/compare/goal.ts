import type { Atom, Group, Term } from "./terms.js";

/** What a value has to be in and out of, with references, negations and plain conjunctions taken apart. */
export interface Goal {
  inside: Atom[];
  outside: Atom[];
  /** The value is in some member of each. */
  unions: Group[];
  /** The value is out of some member of each. */
  intersections: Group[];
  /** Every term met on the way that the value is in, and out of. */
  held: Set<Term>;
  refused: Set<Term>;
}

export function goalOf(inside: readonly Term[], outside: readonly Term[]): Goal {
  const held = new Set(inside);
  const refused = new Set(outside);
  const goal: Goal = { inside: [], outside: [], unions: [], intersections: [], held, refused };
  const pending = Array.from(held, (term) => ({ term, holds: true }));
  for (const term of refused) pending.push({ term, holds: false });
  const add = (term: Term, holds: boolean) => {
    const known = holds ? held : refused;
    if (!known.has(term)) pending.push({ term, holds });
    known.add(term);
  };
  for (const { term, holds } of pending) {
    if (term.kind === "atom") goal[holds ? "inside" : "outside"].push(term);
    else if (term.kind === "ref") add(term.target(), holds);
    else if (term.kind === "not") add(term.inner, !holds);
    else if ((term.kind === "all") === holds) for (const member of term.members) add(member, holds);
    else goal[holds ? "unions" : "intersections"].push(term);
  }
  return goal;
}
