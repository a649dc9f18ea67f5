import type { Party } from "../../model/facts.js";
import { strongestKeyword } from "./keywords.js";

const parties = new Map<string, Party>([
  ["app", "app"],
  ["view", "app"],
  ["widget", "app"],
  ["iframe", "app"],
  ["host", "host"],
  ["client", "host"],
  ["server", "server"],
  ["plugin", "plugin"],
]);

export const partyNamed = (word: string): Party | undefined =>
  parties.get(word.toLowerCase().replace(/s$/, ""));

const helpers = String.raw`(?:(?:will|can|cannot|may|must|should|does|not|also|only|never|always|then|\w+ly) ){0,3}`;
const onlyHostsDo = "render|display|show|intercept|embed|mount|launch|sandbox|prompt|host";
const hostsDo =
  "support|use|ignore|reject|refuse|call|send|check|recognize|assume|consider|default|preserve|provide|open|verify|verifie|forward|advertise|deliver";
const namedSubject = new RegExp(
  String.raw`\b(\p{Lu}\p{Ll}[\p{L}\d]{0,30}) (?:(?:MUST|SHOULD|MAY) (?:NOT )?)?${helpers}(?:(${onlyHostsDo})|${hostsDo})(s?)\b`,
  "gu",
);

/** The product names that act as a host in a document: proper nouns that render, or that do what hosts do often or stand in its title. */
export function hostNamesIn(title: string, sentences: readonly string[]): Set<string> {
  const scores = new Map<string, number>();
  const text = sentences.join("\n");
  for (const [all, name = "", telling, singular] of text.matchAll(namedSubject)) {
    const isVerb = singular || all.split(" ").length > 2;
    if (isVerb && !partyNamed(name)) scores.set(name, (scores.get(name) ?? 0) + (telling ? 2 : 1));
  }
  const words = new Set(text.match(/\p{L}+/gu));
  const midSentence = new Set(`${text}\nof ${title}`.match(/(?<=[\p{L},] )\p{Lu}[\p{L}\d]+/gu));
  const isProper = (name: string) =>
    /.\p{Lu}/u.test(name) || (midSentence.has(name) && !words.has(name.toLowerCase()));
  const titled = new Set(title.match(/[\p{L}\d]+/gu));
  const isHost = (name: string, score: number) => (score >= 2 || titled.has(name)) && isProper(name);
  return new Set([...scores].flatMap(([name, score]) => (isHost(name, score) ? [name] : [])));
}

const subordinate =
  /^(?:if|when|whenever|once|unless|because|since|while|after|before|until|although|where|as)\b/i;
/** A subject can't lie beyond one of these. */
const leavesSubject =
  /^(?:of|to|in|on|for|from|by|with|within|without|via|through|that|which|such|including|is|are|was|has|have|can|may|must|should|will|lets?|use|see|allows?)$|ing$/i;
const determiner = /^(?:the|an?|each|every|any|all|your|its|their|this|these|both|and|but|so|then|mcp|ui)$/i;
/** After a party's name, these make it part of another noun: "server icons". */
const thing =
  /^(?:icons|capabilities|settings|tools|resources|views|surfaces|limits|entrypoints|results|responses|requests|messages|notifications|fields|options|details|styles|names|status|process|specification)$/i;
const auxiliary =
  /^(?:MUST|SHALL|SHOULD|MAY|will|can|cannot|must|should|may|that|which|also|only|never|always|then|\w+ly)$/;

/** The party that a clause starts with, when a verb follows it. */
function subjectOf(clause: string, hostNames: ReadonlySet<string>): Party | undefined {
  // An article after the first word follows a verb, as in "Build an app".
  if (/^(?!(?:and|but|so|then|only) )\S+ (?:an?|the|your) /i.test(clause)) return undefined;
  const words = clause.split(" ", 12).filter((word) => !determiner.test(word));
  for (const [index, word] of words.slice(0, 3).entries()) {
    const name = word.replace(/'s$/, "");
    const party = hostNames.has(name) ? "host" : partyNamed(name);
    if (!party) {
      // Only a modifier may come first: "Writable Apps", and not "Thread entrypoints let apps".
      if (leavesSubject.test(word) || /[^s]s$|\uFFFC/.test(word)) return undefined;
      continue;
    }
    const rest = words.slice(index + 1).join(" ");
    const [next = ""] = rest
      .replace(/^(?:\w+ ){0,1}(?:tool|tools(?= [A-Z]{3})|handlers?|proxy|renderer|authors?|developers?) /, "")
      .split(" ");
    if (auxiliary.test(next)) return party;
    const plural = name.endsWith("s") && !hostNames.has(name);
    if (
      plural ? /^[a-z]+$/.test(next) && next !== "specification" : /^[a-z]+s$/.test(next) && !thing.test(next)
    )
      return party;
    if (!partyNamed(next)) return undefined;
  }
  return undefined;
}

/** The party that is the subject of a sentence, or of its strongest keyword. */
export function actorOf(words: string, hostNames: ReadonlySet<string>): Party | undefined {
  const keyword = strongestKeyword(words);
  const clauses = words
    .slice(0, keyword?.end)
    .split(/[,;:|] | [-–—] /)
    .map((clause) => clause.trim());
  if (keyword) clauses.reverse();
  const main = clauses.filter(
    (clause) => !subordinate.test(clause) && (keyword || !clause.startsWith("and ")),
  );
  // In "If the host is busy, it waits", the pronoun stands for the subject of the condition.
  const resumed = main.some((clause) => /^(?:it|they) /.test(clause));
  for (const clause of resumed ? clauses : main) {
    const party = subjectOf(clause.replace(subordinate, "").trim(), hostNames);
    if (party) return party;
  }
  // What a tool must do falls to the server that lists it.
  return keyword && /^(?!\w+ (?:an?|the) )(?:[\w-]+ ){0,2}tools? /i.test(main[0] ?? "")
    ? "server"
    : undefined;
}

/** The party that a label such as "Host behavior" is about. */
export function partyOfLabel(label: string): Party | undefined {
  const name =
    /^(?:for |mcp )*(\w+)(?: (?:behaviou?r|requirements|responsibilities|rules))?(?: \(\w+\))?:?$/i.exec(
      label,
    )?.[1];
  return name ? partyNamed(name) : undefined;
}
