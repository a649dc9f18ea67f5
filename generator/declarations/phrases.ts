import { nonBlankPattern, type Schema } from "../schema/schema.js";
import { applyBounds } from "./bounds.js";
import { type Constraint, constrainItems, constrainValues } from "./constrain.js";
import { statedDefault } from "./defaults.js";
import type { Lookup } from "./shapes.js";
import { admitting, specialValuesIn } from "./special-values.js";

interface Phrase {
  words: RegExp;
  means: Constraint;
  /** Words anywhere in the sentence that show the phrase to be one case among others. */
  unless?: RegExp;
  /** It holds for each alternative in "a non-blank name or title". */
  distributes?: boolean;
}

const signs = /(?<!non[- ]?)\bnegative\b|\bzero\b|(?<![\w.])(?:0|-1)\b(?!\.\d)|\b(?:means|indicates)\b/i;

const phrases: Phrase[] = [
  {
    words: /\bnon[- ]?blank\b|\b(?:must not|cannot|never) be blank\b/i,
    means: { string: { pattern: nonBlankPattern } },
    distributes: true,
  },
  {
    words: /\bnon[- ]?empty\b|\b(?:must not|cannot|never) be empty\b/i,
    means: { string: { minLength: 1 }, array: { minItems: 1 }, object: { minProperties: 1 } },
    distributes: true,
  },
  { words: /\b(?:integers?|whole numbers?)\b(?![- ]part)/i, means: { number: { type: "integer" } } },
  {
    words: /\bnon[- ]?negative\b/i,
    means: { number: { minimum: 0 } },
    unless: /(?<!non[- ]?)\bnegative\b|-1\b/i,
  },
  {
    words:
      /(?<!non[- ]?)\bpositive(?= (?:finite |whole )?(?:numbers?|integers?|count|amount|size|duration)\b|\s*$)/i,
    means: { number: { exclusiveMinimum: 0 } },
    unless: signs,
  },
  {
    words: /\b(?:(?:encoded )?(?:in|as) )?base-?64\b(?![- ]?(?:decod|url))/i,
    means: { string: { format: "base64" } },
    unless: /\bdata[: ]\s*ur[il]|\bdata:|\burl-safe\b|\bunpadded\b/i,
  },
  {
    words: /\babsolute (?:(?:local|file ?system|file-system|file|directory|folder) )*paths?\b/i,
    means: { string: { format: "absolute-path" } },
    unless: /\brelative\b/i,
  },
  {
    words: /\b(?:regular expression|regexp?)s?\b(?! (?:flags?|syntax|dialect|engine|flavou?r))/i,
    means: { string: { format: "regex" } },
  },
];

const sentenceEnd = /(?<!\be\.g|\bi\.e)[.;!?](?:\s|$)|\n\n|\n(?=[-*] |[A-Z][a-z])/;
const presence = /\b(?:if|when) (?:present|set|given|provided|specified|supplied)\b/gi;
const condition = /\b(?:if|when|unless|whether|either|otherwise|except)\b/i;
const example = /\b(?:e\.g|for (?:example|instance)|such as|usually|typically|often)\b/i;
const hedge =
  /\b(?:not|no|never|cannot|may|might|can|could|should|or|optionally|possibly|like|than)\b|n't\b/i;
/** After one of these, a clause has moved on to something other than the value. */
const link =
  /\b(?:of|for|to|in|on|with|without|from|by|into|against|that|which|whose|where|contains?|has)\b/i;
const listOf = /\b(?:array|list|set)s? of\b|\beach\b/i;

/** What a phrase is said of in one sentence: the value, its items, or nothing for certain. */
function subjectOf(phrase: Phrase, sentence: string): "value" | "items" | undefined {
  if (!phrase.words.test(sentence) || phrase.unless?.test(sentence)) return undefined;
  const clauses = sentence.split(/[,:()]| [-–—] /);
  const index = clauses.findIndex((clause) => phrase.words.test(clause));
  const [before = "", after = ""] = clauses[index]?.split(phrase.words) ?? [];
  const earlier = [...clauses.slice(0, index), before].join(" ");
  if (index < 0 || condition.test(earlier) || example.test(earlier) || hedge.test(before)) return undefined;

  const [nounPhrase = ""] = after.split(link);
  const alternative = /\bor\b/i.test(nounPhrase) || /^\s*or\b/i.test(clauses[index + 1] ?? "");
  if ((alternative && !phrase.distributes) || condition.test(after)) return undefined;
  if (listOf.test(before)) return link.test(before.split(listOf).at(-1) ?? "") ? undefined : "items";
  // In "Name of a folder, which must not be empty", it is unclear what "which" stands for.
  if (index === 1 && /^\s*which $/i.test(before) && !/\bof\b/i.test(earlier)) return "value";
  if (link.test(before) && !/\bmust be (?:an? )?(?:[\w-]+ )?$/i.test(before)) return undefined;
  return phrase.distributes && /^ (?:strings|names|ids)\b/i.test(nounPhrase) ? "items" : "value";
}

function applyPhrase(schema: Schema, phrase: Phrase, sentences: readonly string[], lookup: Lookup): Schema {
  const subjects = new Set(sentences.map((sentence) => subjectOf(phrase, sentence)));
  const result = subjects.has("value") ? constrainValues(schema, phrase.means, lookup) : schema;
  return subjects.has("items") ? constrainItems(result, phrase.means, lookup) : result;
}

/** `schema` with the constraints, default and deprecation that `text` states in words. */
export function applyPhrases(schema: Schema, text: string, lookup: Lookup): Schema {
  const prose = text
    .replace(/`(-?[\d.]+)`|`[^`]*`|"[^"\n]*"/g, (_, figure?: string) => figure ?? "_")
    .replace(presence, "");
  const sentences = prose.split(sentenceEnd).map((sentence) => sentence.replace(/\s+/g, " "));
  const worded = phrases.reduce((sofar, phrase) => applyPhrase(sofar, phrase, sentences, lookup), schema);
  const fallback = statedDefault(schema, text, lookup);
  const allowed = [...specialValuesIn(text), ...(fallback === undefined ? [] : [fallback])];
  const result = admitting(allowed, applyBounds(worded, sentences, lookup), schema);
  return {
    ...result,
    ...(fallback !== undefined && { default: fallback }),
    ...(/^deprecated(?:[.:,;]| in favou?r| since|$)/im.test(text) && { deprecated: true }),
  };
}
