import { strongestKeyword } from "../../extract/prose/keywords.js";
import type { Statement } from "../../model/facts.js";
import { quantitiesOf } from "../../text/quantities.js";

export type Difference = "level" | "deprecation" | "numbers" | "actor" | "platforms" | "wording";

/** Equal for `1,500 milliseconds` and `1.5 seconds`. */
export const amountsOf = (statement: Pick<Statement, "numbers">): string[] =>
  quantitiesOf(statement).map(({ value, unit }) => `${value} ${unit}`);

/** How two versions of a statement differ. Formatting, punctuation and link targets don't count. */
export function differencesOf(old: Statement, next: Statement, moved: boolean): Difference[] {
  const verbatim = old.fingerprint === next.fingerprint;
  // A sentence with no keyword has its level from its heading, which may just have been renamed.
  const isInherited = verbatim || [old, next].every(({ text }) => text && !strongestKeyword(text));
  const differs: Record<Difference, boolean> = {
    level: old.level !== next.level && (!isInherited || moved),
    deprecation: Boolean(old.deprecation) !== Boolean(next.deprecation),
    numbers: amountsOf(old).join() !== amountsOf(next).join(),
    actor: Boolean(old.actor && next.actor) && old.actor !== next.actor,
    platforms: old.platforms?.join() !== next.platforms?.join(),
    wording: !verbatim,
  };
  return (Object.keys(differs) as Difference[]).filter((difference) => differs[difference]);
}
