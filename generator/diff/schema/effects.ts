import type { Schema } from "../../schema/schema.js";
import { bothSides, type Pair, type Side, sides } from "../change.js";
import { type Comparer, comparisonOf } from "../compare/comparer.js";
import { isFound, type Outcome } from "../compare/outcome.js";
import type { Edit } from "./edit.js";
import { Walker } from "./walker.js";

/** An edit that matters, with the search for a value that only each side accepts because of it. */
export interface Effect extends Edit {
  onlyIn: Pair<Outcome>;
  /** Found in the whole schema, and at no place in it. */
  unplaced?: boolean;
  /** Found in a slice without some required fields, so its values are no witnesses. */
  partial?: boolean;
  /** A value that shows the edit, though it holds a key that its version doesn't declare. */
  undeclared?: Partial<Pair<Outcome>>;
}

/** What became of a schema, leaving out what became of the types that it shares with the other version. */
export function effectsOf(comparer: Comparer, schemas: Pair<Schema>): Effect[] {
  const walker = new Walker(comparer);
  const around = bothSides(
    () =>
      <T>(whole: T) =>
        whole,
  );
  walker.walk(
    bothSides((side) => [schemas[side]]),
    { path: "", arms: [], around },
  );

  const comparison = comparisonOf(schemas);
  const effects = walker.edits.flatMap((edit): Effect[] => {
    const onlyIn = bothSides((side) => {
      const among = edit.suspects[side];
      return among ? comparer.onlyIn(side, comparison, { among, ownChanges: true }) : "none";
    });
    const among = edit.breaksImports?.suspects;
    if (among) {
      const stray = comparer.onlyIn("new", comparison, { among, undeclaredKeys: true });
      return [{ ...edit, onlyIn, undeclared: { new: stray } }];
    }
    return edit.atLeast || sides.some((side) => onlyIn[side] !== "none") ? [{ ...edit, onlyIn }] : [];
  });

  // The walk only finds places. Whatever it missed, the whole schemas still show.
  const whole = { path: "", arms: [], kind: "changed" as const, suspects: {}, unplaced: true };
  const unexplained = (side: Side, undeclaredKeys: boolean) =>
    effects.some((effect) => effect.onlyIn[side] !== "none")
      ? "none"
      : comparer.onlyIn(side, comparisonOf(schemas), { ownChanges: true, undeclaredKeys });

  const onlyIn = bothSides((side) => unexplained(side, false));
  if (sides.some((side) => onlyIn[side] !== "none")) {
    const phrase = sides.some((side) => isFound(onlyIn[side])) ? "{verb}" : "is written differently";
    effects.push({ ...whole, phrase, onlyIn });
  }
  const undeclared = bothSides((side) =>
    effects.length > 0 && walker.moreOpen.has(side) ? "none" : unexplained(side, true),
  );
  if (sides.some((side) => undeclared[side] !== "none")) {
    const phrase = "changes for objects with keys that one version doesn't declare";
    effects.push({ ...whole, phrase, onlyIn: bothSides(() => "none"), undeclared, atLeast: "review" });
  }
  return effects;
}
