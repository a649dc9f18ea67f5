import type { Level } from "../../model/facts.js";

/** A keyword in quotes is being talked about, as in the boilerplate that defines them. */
const keyword =
  /(?<!["\w-])(NOT RECOMMENDED|MUST|SHALL|REQUIRED|SHOULD|RECOMMENDED|MAY|OPTIONAL)(N'T| NOT| not| NEVER| never)?(?![\w-]|(?: NOT)?,?")(?<!"NOT \w+)/g;

const strength: Record<Level, number> = { must: 3, "must-not": 3, should: 2, "should-not": 2, may: 1 };

export interface Keyword {
  level: Level;
  start: number;
  end: number;
}

function levelOf(word: string, negated: boolean): Level {
  if (word === "NOT RECOMMENDED") return "should-not";
  if (word === "SHOULD" || word === "RECOMMENDED") return negated ? "should-not" : "should";
  if (word === "MAY" || word === "OPTIONAL") return negated ? "must-not" : "may";
  return negated ? "must-not" : "must";
}

export const keywordsIn = (words: string): Keyword[] =>
  [...words.matchAll(keyword)].map(({ 0: all, 1: word = "", 2: not, index }) => ({
    level: words.endsWith("NOT ", index) ? "may" : levelOf(word, Boolean(not)),
    start: index,
    end: index + all.length,
  }));

/** The first of the strongest keywords. */
export const strongestKeyword = (words: string): Keyword | undefined =>
  keywordsIn(words).sort((a, b) => strength[b.level] - strength[a.level])[0];

/** A label that opens a notice: "Deprecated:", "Deprecation notice:", "Deprecated since 2.0." */
export const deprecationLabel =
  /^\W{0,3}(?:deprecated|deprecation(?: notice| warning)?)(?: (?:since|in|as of) [\w.-]{1,20})?(?:[:.)\]]| [-–—]|$) ?/i;

export const saysDeprecated = (words: string): boolean =>
  /\b(?:deprecat(?:ed|es?|ing)|obsolete|superseded|(?:will|to) be removed in)\b/i.test(words) &&
  !/(?:\bnot|n't|\bnever|\bno longer) (?:yet |been |be )?(?:deprecat|obsolete|superseded)/i.test(words);
