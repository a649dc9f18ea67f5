import { groupBy } from "../collections.js";
import { bindsSomeone, type Statement } from "../model/facts.js";
import { Pairing, type Side } from "./prose/pairing.js";
import { matchSections, type SectionKey } from "./prose/section-matching.js";
import { pairSimilar, termsFor } from "./prose/similarity.js";
import { uniqueIds } from "../unique-names.js";

export interface StatementMatch {
  pairs: [old: Statement, next: Statement][];
  removed: Statement[];
  sectionKey: SectionKey;
}

/** What a rule is about, which survives a rewording that keeps few of its words. */
function gistOf(statement: Statement): string | undefined {
  const { spans, numbers, level, actor } = statement;
  const telling = numbers.length > 0 || (bindsSomeone(statement) && spans.length > 0);
  return telling ? JSON.stringify([spans.toSorted(), numbers, level, actor]) : undefined;
}

/** What a mere rewording never changes. */
const kindOf = (statement: Statement): string =>
  JSON.stringify([bindsSomeone(statement), statement.platforms, statement.deprecation]);

/** Pairs what stands between the same two neighbours in a section, where both sides have as many there. */
function pairByPlace(
  pairing: Pairing<Statement>,
  sides: readonly (readonly Statement[])[],
  sectionKey: SectionKey,
): void {
  const numbers = new Map(pairing.pairs.flatMap((pair, number) => pair.map((one) => [one, number] as const)));
  const places = new Map<Statement, string>();
  for (const side of [0, 1] as const) {
    for (const [section, statements] of groupBy(sides[side] ?? [], (one) => sectionKey(one.section, side))) {
      let above: number | undefined;
      for (const statement of statements) {
        above = numbers.get(statement) ?? above;
        places.set(statement, `${section} ${above} ${kindOf(statement)}`);
      }
    }
  }
  for (const [old, next] of pairing.groups((statement) => places.get(statement))) {
    if (old.length === next.length)
      for (const [index, one] of old.entries()) pairing.pair(one, next[index] ?? one);
  }
}

/**
 * Finds each statement of one version in another, and gives the same pairs when the two are swapped. Without
 * both texts, or with `byPlace`, a statement that has nothing else to go by is known by its neighbours.
 */
export function matchStatements(
  old: readonly Statement[],
  next: readonly Statement[],
  { byPlace = false } = {},
): StatementMatch {
  const pairing = new Pairing(old, next)
    .by(({ fingerprint, section, actor }) => `${fingerprint} ${section} ${actor}`)
    .by(({ fingerprint }) => fingerprint, { alone: true });
  const sectionKey = matchSections(old, next, pairing.pairs);
  const inSection =
    (keyOf: (statement: Statement) => string | undefined) => (statement: Statement, side: Side) => {
      const key = keyOf(statement);
      return key ? `${key} ${sectionKey(statement.section, side)}` : undefined;
    };
  pairing.by(inSection(({ fingerprint }) => fingerprint)).by(({ fingerprint }) => fingerprint);
  const all = [...old, ...next];
  const termsOf = termsFor(all);
  if (termsOf) pairSimilar(pairing, all, sectionKey, termsOf);
  else pairing.by((statement) => `${statement.id} ${kindOf(statement)}`);
  pairing.by(inSection(gistOf), { alone: true });
  if (byPlace || !termsOf) {
    pairing.by(
      inSection((one) => one.spans[0] && `${one.spans.join()} ${kindOf(one)}`),
      { alone: true },
    );
    pairByPlace(pairing, [old, next], sectionKey);
  }
  // A notice of deprecation may have lost the word that marked it.
  if (byPlace)
    pairing.by(
      inSection((one) => one.spans[0] && `${one.spans.join()} ${kindOf({ ...one, deprecation: false })}`),
      { alone: true },
    );
  const { pairs, left } = pairing;
  return { pairs, removed: [...left[0]], sectionKey: matchSections(old, next, pairs) };
}

/** `next` with the ids that its statements had before. A new one never takes the id of one that is gone. */
export function carryStatementIds(previous: readonly Statement[], next: readonly Statement[]): Statement[] {
  const carried = new Map(
    matchStatements(previous, next, { byPlace: true }).pairs.map(([old, now]) => [now, old.id]),
  );
  const ids = uniqueIds(previous.map(({ id }) => id));
  return next.map((statement) => ({ ...statement, id: carried.get(statement) ?? ids.claim(statement.id) }));
}
