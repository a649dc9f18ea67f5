import { quantitiesOf } from "../../extract/prose/quantities.js";
import {
  normalCode,
  ownSpans,
  termList,
  termOfWord,
  termsOfSpan,
  wordsInCode,
} from "../../extract/prose/terms.js";
import type { Statement } from "../../model/facts.js";

export type Difference = "level" | "deprecation" | "numbers" | "actor" | "platforms" | "wording";

/** Equal for `1,500 milliseconds` and `1.5 seconds`. */
export const amountsOf = (statement: Pick<Statement, "numbers">): string[] =>
  quantitiesOf(statement).map(({ value, unit }) => `${value} ${unit}`);

/** Whether the code that both have is in the same order: "`a` before `b`" is not "`b` before `a`". */
function keepsOrder(old: Statement, next: Statement): boolean {
  const [a, b] = [new Set(old.spans.map(normalCode)), new Set(next.spans.map(normalCode))];
  return [...a].filter((span) => b.has(span)).join() === [...b].filter((span) => a.has(span)).join();
}

/** The code of `statement` that `other` lacks. */
function spansBeyond(statement: Statement, other: Statement): string[] {
  const known = new Set(ownSpans(other).map(normalCode));
  return ownSpans(statement).filter((span) => !known.has(normalCode(span)));
}

/** Whether `other` has every term of `statement`. Putting a word in backticks, or in full, adds none. */
function isCovered(statement: Statement, other: Statement): boolean {
  const known = new Set(termList(other));
  const inCode = new Set(other.spans.flatMap(wordsInCode).map(termOfWord));
  const wasPlainWord = (span: string) => {
    const [name = "", ...prefixes] = wordsInCode(span).reverse().map(termOfWord);
    return prefixes.length < 2 && known.has(name) && !inCode.has(name);
  };
  const excused = new Set(spansBeyond(statement, other).filter(wasPlainWord).flatMap(termsOfSpan));
  return termList(statement).every((term) => known.has(term) || excused.has(term));
}

const sayTheSame = (old: Statement, next: Statement): boolean =>
  isCovered(old, next) && isCovered(next, old) && keepsOrder(old, next);

/** How two versions of a statement differ in meaning. Filler words, inflection and clause order don't count. */
export function differencesOf(old: Statement, next: Statement, moved: boolean): Difference[] {
  const verbatim = old.fingerprint === next.fingerprint && old.terms === next.terms;
  const differs: Record<Difference, boolean> = {
    // A verbatim sentence has its level from its heading, which may just have been renamed.
    level: old.level !== next.level && (!verbatim || moved),
    deprecation: Boolean(old.deprecation) !== Boolean(next.deprecation),
    numbers: amountsOf(old).join() !== amountsOf(next).join(),
    actor: Boolean(old.actor && next.actor) && old.actor !== next.actor,
    platforms: old.platforms?.join() !== next.platforms?.join(),
    wording: !verbatim && !sayTheSame(old, next),
  };
  return (Object.keys(differs) as Difference[]).filter((difference) => differs[difference]);
}
