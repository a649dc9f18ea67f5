import { distinct, groupBy, oncePer } from "../../collections.js";
import { bindsSomeone, type Statement } from "../../model/facts.js";
import type { Pairing } from "./pairing.js";
import { byText, type SectionKey, unordered } from "./section-matching.js";
import { releasedTerms } from "./released-terms.js";
import { contentWords, normalCode } from "./words.js";

export type TermsOf = (statement: Statement) => string[];

/** The words and the code of a statement. */
const writtenTerms = oncePer(({ text = "", spans }: Statement): string[] =>
  distinct([
    // The first letters make one word of "exclude", "excludes" and "excluding".
    ...contentWords(text.replaceAll("`", " ")).map((word) => word.replace(/s$/, "").slice(0, 5)),
    ...spans.filter((span) => text.includes(span)).map((span) => `\`${normalCode(span)}`),
  ]),
);

const hashedTerms = oncePer((statement: Statement) => releasedTerms(statement)?.split(" ") ?? []);

/** How to get terms that all of `statements` can be compared by. An index has none. */
export function termsFor(statements: readonly Statement[]): TermsOf | undefined {
  if (statements.every(({ text }) => text !== undefined)) return writtenTerms;
  return statements.every(({ text, terms }) => (text ?? terms) !== undefined) ? hashedTerms : undefined;
}

/** A term that more statements than this share suggests no pair, which keeps the search linear. */
const commonTerm = 12;
/** The least share of two statements' terms, by weight, that they must have in common. */
const threshold = { sameSection: 0.4, elsewhere: 0.66 };

/** Pairs what is left by the terms that it shares, best first. Rare terms count for more. */
export function pairSimilar(
  pairing: Pairing<Statement>,
  all: readonly Statement[],
  sectionKey: SectionKey,
  termList: TermsOf,
): void {
  if (pairing.left.some(({ size }) => size === 0)) return;
  const uses = groupBy(all.flatMap(termList), (term) => term);
  // Whole numbers, so that a sum does not depend on the order of its terms.
  const weigh = (terms: readonly string[]) =>
    terms.reduce(
      (sum, term) => sum + Math.round(100 * Math.log(2 + all.length / (uses.get(term)?.length ?? 1))),
      0,
    );
  const [old = [], next = []] = ([0, 1] as const).map((side) =>
    [...pairing.left[side]].map((statement) => {
      const terms = termList(statement);
      const section = sectionKey(statement.section, side);
      const keys = terms.flatMap((term) => [term, `${term} ${section}`]);
      return { statement, terms: new Set(terms), section, keys, weight: weigh(terms) };
    }),
  );
  const [oldIndex, nextIndex] = [old, next].map((entries) =>
    groupBy(
      entries.flatMap((entry) => entry.keys.map((key) => ({ key, entry }))),
      ({ key }) => key,
    ),
  );
  const isRare = (key: string) =>
    (oldIndex?.get(key)?.length ?? 0) + (nextIndex?.get(key)?.length ?? 0) <= commonTerm;

  const candidates = old.flatMap((a) => {
    const others = a.keys.filter(isRare).flatMap((key) => nextIndex?.get(key) ?? []);
    return [...new Set(others.map(({ entry }) => entry))].flatMap((b) => {
      const shared = (2 * weigh([...a.terms].filter((term) => b.terms.has(term)))) / (a.weight + b.weight);
      const [from, to] = [a.statement, b.statement];
      const near = a.section === b.section;
      // A rule and a plain sentence on the same subject are seldom one statement.
      const alike = bindsSomeone(from) === bindsSomeone(to);
      const score = shared + (alike ? 0 : -0.25) + (near && from.level && from.level === to.level ? 0.05 : 0);
      if (score < (near ? threshold.sameSection : threshold.elsewhere)) return [];
      const tie = unordered(`${from.fingerprint} ${from.section}`, `${to.fingerprint} ${to.section}`);
      return [{ from, to, score: score + (near ? 0.15 : 0), tie }];
    });
  });
  candidates.sort((a, b) => b.score - a.score || byText(a.tie, b.tie));
  for (const { from, to } of candidates) pairing.pair(from, to);
}
