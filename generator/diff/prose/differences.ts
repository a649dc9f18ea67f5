import { quantitiesOf } from "../../text/quantities.js";
import {
  normalCode,
  ownSpans,
  termList,
  termOfWord,
  termsOfSpan,
  wordsInCode,
} from "../../extract/prose/terms.js";
import type { Statement } from "../../model/facts.js";
import { swapsWords } from "./swaps.js";

export type Difference = "level" | "deprecation" | "numbers" | "actor" | "platforms" | "wording" | "order";

/** Equal for `1,500 milliseconds` and `1.5 seconds`. */
export const amountsOf = (statement: Pick<Statement, "numbers">): string[] =>
  quantitiesOf(statement).map(({ value, unit }) => `${value} ${unit}`);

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

const keywordTerms = ["must", "should", "may", "required", "recommended", "optional"].map(termOfWord);
const hasKeyword = (statement: Statement) => termList(statement).some((term) => keywordTerms.includes(term));

/** How two versions of a statement differ in meaning. Filler words, inflection and clause order don't count. */
export function differencesOf(old: Statement, next: Statement, moved: boolean): Difference[] {
  const verbatim = old.fingerprint === next.fingerprint && old.terms === next.terms;
  const sameTerms = verbatim || (isCovered(old, next) && isCovered(next, old));
  // Such a sentence has its level from its heading, which may just have been renamed.
  const levelIsInherited = verbatim || ![old, next].some(hasKeyword);
  const differs: Record<Difference, boolean> = {
    level: old.level !== next.level && (!levelIsInherited || moved),
    deprecation: Boolean(old.deprecation) !== Boolean(next.deprecation),
    numbers: amountsOf(old).join() !== amountsOf(next).join(),
    actor: Boolean(old.actor && next.actor) && old.actor !== next.actor,
    platforms: old.platforms?.join() !== next.platforms?.join(),
    wording: !sameTerms,
    order: sameTerms && !verbatim && swapsWords({ old, new: next }),
  };
  return (Object.keys(differs) as Difference[]).filter((difference) => differs[difference]);
}
