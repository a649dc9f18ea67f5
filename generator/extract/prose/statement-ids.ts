import { distinct, groupBy } from "../../collections.js";
import type { Phrase } from "./phrase.js";
import { contentWords, wordsInCode } from "./words.js";
import { uniqueIds } from "../../unique-names.js";

export interface Unnamed {
  section: string;
  fingerprint: string;
  phrase: Phrase;
}

const tellsNothing =
  /^(?:(?:app|host|server|client|view)s?|must|should|may|can|if|when|or|any|all|each|every|use[sd]?|meta|true|false)$/;
const isNamely = (word: string) => /^[a-z][a-z\d]{1,23}$/.test(word) && !tellsNothing.test(word);

/** What a sentence is about: the last name in its first code span, or else its first two words. Then its other words. */
function namesOf(
  { words, spans }: Phrase,
  hostNames: ReadonlySet<string>,
): { subject: string; others: string[] } {
  const code = spans.flatMap((span) =>
    wordsInCode(span.split(/[:=] /)[0] ?? "")
      .filter(isNamely)
      .slice(-1),
  );
  const prose = distinct(contentWords(words)).filter((word) => isNamely(word) && !hostNames.has(word));
  return { subject: code[0] ?? prose.slice(0, 2).join("-"), others: distinct([...code, ...prose]) };
}

/**
 * An id for each statement, such as `resource-writes/ifmatch`. Those that share a subject each add a word
 * that the others lack, so an id does not depend on the order of the sentences.
 */
export function statementIds(statements: readonly Unnamed[], hostNames: ReadonlySet<string>): string[] {
  const products = new Set([...hostNames].map((name) => name.toLowerCase()));
  const named = statements.map(({ section, fingerprint, phrase }) => {
    const { subject, others } = namesOf(phrase, products);
    return { id: `${section || "preamble"}/${subject || fingerprint}`, others, fingerprint };
  });
  for (const group of groupBy(named, ({ id }) => id).values()) {
    if (group.length === 1) continue;
    const uses = groupBy(
      group.flatMap(({ others }) => others),
      (word) => word,
    );
    for (const entry of group) {
      entry.id += `-${entry.others.find((word) => uses.get(word)?.length === 1) ?? entry.fingerprint}`;
    }
  }
  const ids = uniqueIds();
  return named.map(({ id }) => ids.claim(id));
}
