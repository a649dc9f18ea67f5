/** Who a label, an arrow or a sentence says is at each end of a message. */
import type { Party } from "../../model/facts.js";
import { partyNamed } from "../prose/actors.js";
import { phrases } from "./phrases.js";

/** One end or both. */
export interface Ends {
  sender?: Party;
  receiver?: Party;
}

/** Specs in which either side may ask say "requestor" and "receiver". As a rule the one who asks is the client. */
const partyOf = (word: string): Party | undefined =>
  partyNamed(word.replace(/^request[oe]r/i, "client").replace(/^receiver/i, "server"));

const party = String.raw`(?:apps?|views?|widgets?|hosts?|clients?|servers?|request[oe]rs?|receivers?)\b`;
const named = String.raw`(?:(?:the|an?|its|each) )?(?:MCP )?(${party})(?: \(\w+\))?`;
const arrow = new RegExp(
  String.raw`\b${named}(?: ?(↔|⇄|<-+>|<>)| ?(←|<-+)| ?(?:→|⟶|➡️?|-+>+|=>)|[ -]to(?=[ -]))[ -]?${named}`,
  "i",
);
const passive = new RegExp(
  String.raw`\b(?:sent|issued|initiated|called|invoked|emitted) (?:by|from) ${named}`,
  "i",
);
const source = new RegExp(String.raw`\b(?:request|notification) from (?:${named}|([A-Z]))[\w ]* is $`);
const parties = new RegExp(String.raw`(\b(?:to|from|on|by|of|for|with|against) )?\b${named}`, "gi");
const object = new RegExp(
  String.raw`^(?:notif|call|send)\w* (?:your|the) (?:MCP )?(${party}) (?:with|via|an?) `,
  "i",
);
const enabled = new RegExp(
  String.raw`^ (?:(?:method|request) )?(?:that |which )?(?:lets|allows|enables) ${named}(?! know| to (?:be|receive))`,
  "i",
);
const pair = new RegExp(String.raw`\b${named} (?:and|or) (?:the |an? )?$`, "i");

export const partiesIn = (text: string): Party[] =>
  [...text.matchAll(parties)].flatMap((match) => partyOf(match[2] ?? "") ?? []);

/** Tables and labels often give only initials. */
const spelledOut = (text: string): string =>
  text.replace(/\b([CS])( ?[-<=>←→↔⇄]+ ?)(?!\1)[CS]\b/, (_, first: string, sign: string) =>
    first === "C" ? `client${sign}server` : `server${sign}client`,
  );

/** The ways that "Client → Server", "C→S", "server-to-client", "Server-initiated" or "Client ↔ Server" gives. */
export function arrowsIn(text: string): Ends[] {
  const [, left = "", both, back, right = ""] = arrow.exec(spelledOut(text)) ?? [];
  const [sender, receiver] = [partyOf(left), partyOf(right)];
  const initiator = partyOf(/^(\w+)-initiated\b/i.exec(text)?.[1] ?? "");
  if (!sender || !receiver || sender === receiver) return initiator ? [{ sender: initiator }] : [];
  const ways = [
    { sender, receiver },
    { sender: receiver, receiver: sender },
  ];
  return both ? ways : ways.slice(back ? 1 : 0, back ? 2 : 1);
}

/** The last party in `words` that is no object of a preposition, and one that "and" joins to it. */
export function subjectsOf(words: string): Party[] {
  const last = [...words.matchAll(parties)].findLast(
    (match) => !match[1] && !/^(?:['’]s|-)/.test(words.slice(match.index + match[0].length)),
  );
  if (!last) return [];
  const other = pair.exec(words.slice(0, last.index))?.[1] ?? "";
  return [partyOf(other) ?? [], partyOf(last[2] ?? "") ?? []].flat();
}

/** Who does something "via" or "with" the name that follows `before`. */
export const usersOfMeans = (before: string): Party[] =>
  /\b(?:via|with|through) (?:an? |the )?$/.test(before) ? subjectsOf(before) : [];

/** Who a request is there for, as in "`jobs/run` lets a client start a job". */
export function usersAfter(after: string): Party[] {
  const user = partyOf(enabled.exec(after)?.[1] ?? "");
  return user ? [user] : [];
}

/** The parties that a text says advertise something. */
export const advertisersIn = (words: string): Party[] =>
  [...words.matchAll(phrases.advertises)].flatMap(({ index }) => subjectsOf(words.slice(0, index)));

/**
 * Who does what with the thing that stands between `before` and `after`: the last verb before it tells what
 * that verb's subject does. `actor` is the subject when no party is named, as where a product is.
 */
export function endsAround(before: string, after: string, actor?: Party): Ends[] {
  const sentBy = partyOf(passive.exec(after.split(/[;`]/)[0] ?? "")?.[1] ?? "");
  if (sentBy) return [{ sender: sentBy }];
  // In "the request from Acme is …", a product is the host.
  const [, from, product] = source.exec(before.slice(-60)) ?? [];
  if (from ?? product) return [{ sender: partyOf(from ?? "") ?? "host" }];
  const words = before.replace(/`[^`]*`|\([^()]*\)/g, " ");
  const verbs = [
    ...[...words.matchAll(phrases.sends)].map(({ index }) => ({ index, end: "sender" })),
    ...[...words.matchAll(phrases.receives)].map(({ index }) => ({ index, end: "receiver" })),
  ];
  const verb = verbs.toSorted((a, b) => a.index - b.index).at(-1);
  // A name in brackets, or in another clause than the verb, is not the verb's object.
  if (!verb || /[(;|–—]|\b(?:after|before|until|when|if|while|that|which)\b/.test(words.slice(verb.index)))
    return [];
  const subjects = subjectsOf(words.slice(0, verb.index));
  // In "Acme notifies your server", the only party named is the one who is told.
  const told = verb.end === "sender" ? partyOf(object.exec(words.slice(verb.index))?.[1] ?? "") : undefined;
  if (told && subjects.length === 0) return [{ receiver: told }];
  const acting = subjects.length === 0 && verb.index > 0 && actor && actor !== "plugin" ? [actor] : subjects;
  const [, addressed] = [...after.slice(0, 60).matchAll(parties)].find((match) => match[1])?.slice(1) ?? [];
  const other = { [verb.end === "sender" ? "receiver" : "sender"]: partyOf(addressed ?? "") };
  return acting.map((subject) => ({ ...(subject === "host" && other), [verb.end]: subject }));
}
