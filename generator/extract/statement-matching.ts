import { bindsSomeone, type Statement } from "../model/facts.js";
import { Pairing, type Side } from "./prose/pairing.js";
import { matchSections, type SectionKey } from "./prose/section-matching.js";
import { pairSimilar } from "./prose/similarity.js";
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

/**
 * Finds each statement of one version in another. It reads only what an extract stores, and neither ids
 * nor text, and it gives the same pairs when the two are swapped.
 */
export function matchStatements(old: readonly Statement[], next: readonly Statement[]): StatementMatch {
  const pairing = new Pairing(old, next)
    .by(({ fingerprint, section, actor }) => `${fingerprint} ${section} ${actor}`)
    .by(({ fingerprint, terms }) => `${fingerprint} ${terms}`, { alone: true });
  const sectionKey = matchSections(old, next, pairing.pairs);
  const inSection =
    (keyOf: (statement: Statement) => string | undefined) => (statement: Statement, side: Side) => {
      const key = keyOf(statement);
      return key ? `${key} ${sectionKey(statement.section, side)}` : undefined;
    };
  pairing
    .by(inSection(({ fingerprint }) => fingerprint))
    .by(inSection(({ terms }) => terms))
    .by(({ fingerprint, terms }) => `${fingerprint} ${terms}`);
  pairSimilar(pairing, [...old, ...next], sectionKey);
  pairing.by(inSection(gistOf), { alone: true });
  const { pairs, left } = pairing;
  return { pairs, removed: [...left[0]], sectionKey: matchSections(old, next, pairs) };
}

/** `next` with the ids that its statements had before. A new one never takes the id of one that is gone. */
export function carryStatementIds(previous: readonly Statement[], next: readonly Statement[]): Statement[] {
  const carried = new Map(matchStatements(previous, next).pairs.map(([old, now]) => [now, old.id]));
  const ids = uniqueIds(previous.map(({ id }) => id));
  return next.map((statement) => ({ ...statement, id: carried.get(statement) ?? ids.claim(statement.id) }));
}
