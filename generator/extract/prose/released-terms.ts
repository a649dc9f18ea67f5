import { distinct } from "../../collections.js";
import { takeNumbers } from "../../text/quantities.js";
import { contentWords, normalCode, wordsInCode } from "./words.js";

// Release 0.1 stored hashes of words in place of a text, and made the id of a changed comment from them. Its
// extracts, models and waivers can be compared with a text only through the same hashes, so nothing here may change.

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

/** FNV-1a. */
function shortHash(term: string): string {
  let state = 0x811c9dc5;
  for (let index = 0; index < term.length; index++)
    state = Math.imul(state ^ term.charCodeAt(index), 0x01000193);
  return ((state >>> 0) % 36 ** 4).toString(36).padStart(4, "0");
}

/** Of a comment: links, and what the schema holds however it is put. */
const leftOut = [/https?:\/\/\S+|`/g, /\b(?:non-?|(?:must |may |can ?)?not (?:be )?)(?:blank|empty)\b/gi];

const meaningOf = (word: string): string => canonical.get(stem(word)) ?? stem(word);

/** The hashes that release 0.1 stored of a sentence, which has `spans`, or of a comment. */
export function releasedTerms({
  text,
  terms,
  spans,
}: {
  text?: string;
  terms?: string;
  spans?: string[];
}): string | undefined {
  if (text === undefined) return terms;
  const code = spans?.filter((span) => text.includes(span)) ?? [];
  const words = spans
    ? takeNumbers(text.replace(/`[^`]*`/g, " ")).rest
    : leftOut.reduce((rest, pattern) => rest.replace(pattern, ""), text);
  const plain = phrasings.reduce((rest, [phrase, word]) => rest.replace(phrase, word), words);
  const stems = contentWords(plain).map(meaningOf);
  const inCode = code.flatMap((span) => [`\`${normalCode(span)}`, ...wordsInCode(span).map(meaningOf)]);
  const denied = stems.flatMap((word, index) => (stems[index - 1] === "not" ? [`not ${word}`] : []));
  const repeats = ["not", "or", "only"].flatMap((word) => {
    const { length } = stems.filter((other) => other === word);
    return length > 1 ? `${word} ${length}` : [];
  });
  return distinct([...stems, ...denied, ...repeats, ...inCode].map(shortHash))
    .sort()
    .join(" ");
}
