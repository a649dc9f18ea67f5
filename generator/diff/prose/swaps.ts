import { ownSpans, termList, termOfWord, termsOfSpan } from "../../extract/prose/terms.js";
import { roles, type Stand, standsOf } from "../../extract/prose/word-order.js";
import type { Statement } from "../../model/facts.js";
import { bothSides, otherSide, type Pair, type Side, sides } from "../change.js";

/** A term that both versions of a sentence have, and its place in each. */
type Word = Pair<Stand & { index: number }>;

/** The search below is cubic, so in a longer sentence any new order counts. */
const mostWords = 80;
const orderTerms = ["order", "priority", "precedence", "first", "fallback"].map(termOfWord);

function sharedWords(pair: Pair<Statement>): Word[] {
  const stands = bothSides((side) => standsOf(pair[side]).map((stand, index) => ({ ...stand, index })));
  const later = new Map(stands.new.map((stand) => [stand.term, stand]));
  return stands.old.flatMap((old) => {
    const next = later.get(old.term);
    return next ? { old, new: next } : [];
  });
}

const together = (a: Word, b: Word, side: Side) => a[side].clause === b[side].clause;

/** "from the host" became "to the host". */
const turnsRound = (word: Word) =>
  sides.some((side) => word[side].role === roles.from && word[otherSide(side)].role === roles.to);

/** "A for B" became "B for A". */
const tradeRoles = (a: Word, b: Word) =>
  a.old.role !== b.old.role && a.old.role === b.new.role && b.old.role === a.new.role;

/** "A calls B" became "B calls A". A clause or a list item that moves takes its own words along. */
const tradePartner = (a: Word, middle: Word, b: Word) =>
  b.new.index < middle.new.index &&
  middle.new.index < a.new.index &&
  sides.some((side) => together(middle, a, side)) &&
  sides.every((side) => together(middle, a, side) === together(middle, b, otherSide(side)));

/** The verb and the agent of "is sent by the host", if only one version has such a phrase. */
function lonePassive(words: readonly Word[]): { verb: Word; agent: Word; active: Side } | undefined {
  const [side, both] = sides.filter((one) => words.some((word) => word[one].role === roles.by));
  if (!side || both) return undefined;
  const ordered = words.toSorted((a, b) => a[side].index - b[side].index);
  const at = ordered.findIndex((word) => word[side].role === roles.by);
  const [verb, agent] = [ordered[at - 1], ordered[at]];
  return verb && agent && together(verb, agent, side) ? { verb, agent, active: otherSide(side) } : undefined;
}

/** Whether two sentences with the same terms give them other parts. Moving a clause, or reordering a list, does not. */
export function swapsWords(pair: Pair<Statement>): boolean {
  const words = sharedWords(pair);
  if (words.some(turnsRound)) return true;
  const isSequence = sides.every(
    (side) =>
      words.some((word) => word[side].role === roles.sequence) ||
      termList(pair[side]).some((term) => orderTerms.includes(term)),
  );
  if (isSequence || words.length > mostWords) {
    return words.some((word, index) => word.new.index < (words[index - 1]?.new.index ?? 0));
  }
  const passive = lonePassive(words);
  if (passive) return passive.agent[passive.active].index > passive.verb[passive.active].index;

  const code = new Set(ownSpans(pair.old).map((span) => termsOfSpan(span)[0]));
  const areCode = (a: Word, b: Word) => code.has(a.old.term) && code.has(b.old.term);
  return words.some((a, first) =>
    words.slice(first + 1).some((b, between) => {
      if (a.new.index < b.new.index) return false;
      const alike = sides.every((side) => a[side].role === b[side].role);
      const inOneClause = sides.every((side) => together(a, b, side));
      if (inOneClause && (tradeRoles(a, b) || (alike && areCode(a, b)))) return true;
      return words.slice(first + 1, first + 1 + between).some((middle) => tradePartner(a, middle, b));
    }),
  );
}
