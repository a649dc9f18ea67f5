import { hash } from "node:crypto";
import { distinct, oncePerText } from "../../collections.js";
import type { Statement } from "../../model/facts.js";
import type { Phrase } from "./phrase.js";

/** Words whose coming and going changes no meaning. Negations, quantifiers and conditions are not among them. */
const filler = new Set(
  `a an the this that these those it its they them their you your we our is are was were be been being do does did
  has have had will would of to in on at as by for with from into via through and but so then also however therefore
  thus instead which who whose there here such currently now still yet simply just please note normally typically
  generally mcp e.g i.e example below above following s`.split(/\s+/),
);

/** Each group stands for its first word. */
const synonyms = [
  "not no never",
  "if when whenever",
  "each every all",
  "must shall",
  "can may",
  "allow let permit enable",
  "provide supply give given",
  "require need",
  "use utilize",
  "include contain",
  "start begin",
  "show display render",
  "omit absent missing unspecified",
  "call invoke",
  "specify set",
  "reject refuse",
  "keep retain preserve",
  "choose select pick",
  "behavior behaviour",
];

/** Set phrases, each with one word or phrase that says the same. */
const phrasings: [RegExp, string][] = [
  [/\bMAY NOT\b/g, "MUST NOT"],
  [/\b(?:is|are) required to\b/gi, "must"],
  [/\b(?:is|are) (?:able|allowed|permitted) to\b/gi, "can"],
  [/\bin order to\b/gi, "to"],
  [/\b(?:up to(?= {2})|no more than|a maximum of)/gi, "at most"],
  [/\b(?:no (?:fewer|less) than|a minimum of)\b/gi, "at least"],
  [/\b(?:instead of|rather than|in place of)\b/gi, "not"],
  [/, (?:while|whereas)\b/g, ", and"],
  // Alone, these two only point at another part of the page.
  [/\babove(?= (?:the |an? |\uFFFC| ))/gi, "over"],
  [/\bbelow(?= (?:the |an? |\uFFFC| ))/gi, "under"],
];

/** `words` has a space in place of each number. */
export const inPlainWords = (words: string): string =>
  phrasings.reduce((text, [phrase, plain]) => text.replace(phrase, plain), words);

/** Enough of a stemmer to make one word of "exclude", "excludes", "excluded" and "excluding". */
const stem = (word: string): string =>
  word
    .replace(/(?<=..)ie[sd]$/, "y")
    .replace(/(?<=..[^su])(?<!^http)s$/, "")
    .replace(/(?<=..)(?:ing|ed)$/, "")
    .replace(/(?<=..)e$/, "")
    .replace(/([a-z])\1$/, "$1");

const canonical = new Map(
  synonyms.flatMap((group) =>
    group.split(" ").map((word, _, [first = ""]) => [stem(word), stem(first)] as const),
  ),
);

const token =
  /[\p{L}\p{N}]+(?:(?<=\d)[.-]\d+|(?<=\b[ei])\.[ge]\b)*|(?<=")[^\s\w"]{1,3}(?=")|[^\s\p{L}\p{N}.,;:!?()"'|*_–—-]/gu;

/** Words in lower case, code marks and meaningful symbols. Punctuation leaves no trace. */
export const tokensOf = (words: string): string[] => words.toLowerCase().match(token) ?? [];

/** The words that carry meaning, as they are written. */
export const contentWords = (words: string): string[] =>
  tokensOf(
    words
      .replace(/\b(?:cannot|can't)\b/gi, "can not")
      .replace(/\bwon't\b/gi, "not")
      .replace(/n't\b/gi, " not")
      .replace(/\bun(?=supported|available)/gi, "not "),
  ).filter((word) => !filler.has(word));

/** The words of a name or a path, as in `_meta["acme/openTab"]`. */
export const wordsInCode = (span: string): string[] => span.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** FNV-1a. A collision only blurs a similarity a little. */
export const shortHash = oncePerText((term) => {
  let state = 0x811c9dc5;
  for (let index = 0; index < term.length; index++)
    state = Math.imul(state ^ term.charCodeAt(index), 0x01000193);
  return ((state >>> 0) % 36 ** 4).toString(36).padStart(4, "0");
});

/** One spelling for `a.b` and `a["b"]`, and for an object however it is spaced. */
export const normalCode = (span: string): string =>
  span
    .replace(/\[["']([^"']*)["']\]/g, ".$1")
    .replaceAll("'", '"')
    .replaceAll(" ", "");

const meaningOf = oncePerText((word) => canonical.get(stem(word)) ?? stem(word));

export const meaningsOf = (words: string): string[] => contentWords(words).map(meaningOf);

export const termOfWord = (word: string): string => shortHash(meaningOf(word));

/** The term of the span as a whole, then those of the words in it. */
export const termsOfSpan = oncePerText((span): readonly string[] =>
  [`\`${normalCode(span)}`, ...wordsInCode(span).map(meaningOf)].map(shortHash),
);

export const termList = ({ terms }: Pick<Statement, "terms">): string[] => (terms ? terms.split(" ") : []);

/** Its spans without those of the items above it. */
export function ownSpans(statement: Statement): string[] {
  const terms = new Set(termList(statement));
  return statement.spans.filter((span) => terms.has(termsOfSpan(span)[0] ?? ""));
}

/** What a sentence says, as a set that a rewording with the same meaning tends to keep. */
export function termsOf({ words, spans }: Phrase): string {
  const stems = meaningsOf(inPlainWords(words)).filter((word) => word !== "\uFFFC");
  // What is denied matters: "A and not B" is not "B and not A".
  const denied = stems.flatMap((word, index) => (stems[index - 1] === "not" ? [`not ${word}`] : []));
  // A set would hide the loss of one of two.
  const repeats = ["not", "or", "only"].flatMap((word) => {
    const { length } = stems.filter((other) => other === word);
    return length > 1 ? `${word} ${length}` : [];
  });
  return distinct([...[...stems, ...denied, ...repeats].map(shortHash), ...spans.flatMap(termsOfSpan)])
    .sort()
    .join(" ");
}

export const fingerprintOf = (...parts: unknown[]): string =>
  hash("sha256", JSON.stringify(parts)).slice(0, 6);
