import { groupBy } from "../../collections.js";
import type { Statement } from "../../model/facts.js";
import { codeMark, type Phrase } from "./phrase.js";
import { inPlainWords, meaningsOf, shortHash, termsOfSpan } from "./terms.js";

/** Where a term stands in its sentence. */
export interface Stand {
  term: string;
  clause: number;
  /** The mark of the preposition that governs it, if one does. */
  role: string;
}

export const roles = { from: "<", to: ">", by: "!", sequence: "+" } as const;

const marks = new Map<string, string>(
  Object.entries({
    [roles.from]: "from",
    [roles.to]: "to into",
    [roles.by]: "by",
    [roles.sequence]: "then |",
    "@": "in on at",
    "^": "of",
    "~": "for",
    "&": "with via through",
    "=": "as",
  }).flatMap(([mark, words]) => words.split(" ").map((word) => [word, mark])),
);
const clauseMark = ",";
const clauseGap = /[,;](?! (?:and )?then )| (?:and(?! then )|or|but) /;
const preposition = new RegExp(
  `(?<![^ ])(${[...marks.keys()].map((word) => word.replace("|", "\\|")).join("|")})(?= )`,
);

/**
 * The terms that a sentence has once, in order, with a mark for each new clause and each preposition.
 * A repeated term is left out, since nothing tells its places apart.
 */
export function orderOf({ words, spans }: Phrase): string {
  let span = 0;
  const termOf = (meaning: string) =>
    meaning === codeMark ? (termsOfSpan(spans[span++] ?? "")[0] ?? "") : shortHash(meaning);
  const items = inPlainWords(words)
    .toLowerCase()
    .split(clauseGap)
    .flatMap((clause) => [
      clauseMark,
      ...clause.split(preposition).flatMap((part) => marks.get(part) ?? meaningsOf(part).map(termOf)),
    ]);
  const uses = groupBy(items, (item) => item);
  return items
    .filter((item) => item.length === 1 || uses.get(item)?.length === 1)
    .slice(1)
    .join("");
}

export function standsOf({ order = "" }: Statement): Stand[] {
  let [clause, role] = [0, ""];
  return (order.match(/\w{4}|./g) ?? []).flatMap((item) => {
    if (item.length > 1) return { term: item, clause, role };
    if (item === clauseMark) clause++;
    role = item === clauseMark ? "" : item;
    return [];
  });
}
