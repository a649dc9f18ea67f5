import type { Operation, Party, Slot } from "../../model/facts.js";
import { partyNamed } from "../prose/actors.js";
import type { Sentence } from "./sentences.js";
import type { Direction } from "./wire.js";

const towardOwner: Partial<Record<Slot["carrier"], Direction>> = {
  "host-capabilities": ["app", "host"],
  "client-capabilities": ["server", "host"],
  "server-capabilities": ["host", "server"],
  "app-capabilities": ["host", "app"],
};

const sends = /\b(?:calls?|sends?|uses?|requests?|invokes?|emits?|notif(?:y|ies)|issues?)\b/i;
/** To use or request a value is not to send it. */
const sendsValue = /\b(?:sends?|returns?|pass(?:es)?|provides?|suppl(?:y|ies)|emits?|submits?)\b/i;
const receives = /\b(?:receives?|handles?|accepts?|implements?|answers?|responds?|listens?)\b/i;

const party = String.raw`(?:(?:the|an?|its|each) )?(?:MCP )?(apps?|views?|hosts?|clients?|servers?)\b`;
const bothEnds = new RegExp(
  String.raw`\b${party} ?(?:→|⟶|-+>|=>) ?${party}|\b(?:sent|issued|called|emitted|direction:?) (?:by |from )?${party} to ${party}`,
  "i",
);
const passive = new RegExp(String.raw`\b(?:sent|issued|called|invoked|emitted) (?:by|from) ${party}`, "i");
const addressee = new RegExp(String.raw`\b(?:to|on|from|by) ${party}`, "gi");

const partiesIn = (match: RegExpMatchArray | null): Party[] =>
  match?.slice(1).flatMap((word) => (word ? (partyNamed(word) ?? []) : [])) ?? [];

/** Who does what with the method. The verb that stands last before it tells what the sentence's actor does. */
function roleIn(
  { text, words, actor }: Sentence,
  method: string,
  sending: RegExp,
): { sender?: Party; receiver?: Party } {
  const [sender, receiver] = partiesIn(bothEnds.exec(words) ?? passive.exec(words));
  if (sender) return { sender, receiver };
  const place = text.includes(`\`${method}\``)
    ? text.indexOf(`\`${method}\``)
    : text.search(/\b(?:this|it)\b/);
  if (place < 0 || actor === "plugin") return {};
  const verb = text
    .slice(0, place)
    .split(/\s+/)
    .findLast((word) => sending.test(word) || receives.test(word));
  if (!verb) return {};
  return sending.test(verb) ? { sender: actor } : { receiver: actor };
}

function hostsPeer({ words }: Sentence, gates: readonly Slot[]): Party | undefined {
  const addressed = [...words.matchAll(addressee)].flatMap(partiesIn);
  const named = words.split(/\W+/).flatMap((word) => partyNamed(word) ?? []);
  const gated = gates.flatMap(({ carrier }) => towardOwner[carrier] ?? []);
  return [...addressed, ...named, ...gated].find((each) => each === "app" || each === "server");
}

function directionIn(
  sentence: Sentence,
  name: string,
  sending: RegExp,
  gates: readonly Slot[],
): Direction | undefined {
  const { sender, receiver } = roleIn(sentence, name, sending);
  const known = sender ?? receiver;
  if (!known) return undefined;
  // Apps and servers speak only to the host.
  const other = known !== "host" ? "host" : sender && receiver ? receiver : hostsPeer(sentence, gates);
  if (!other || other === known) return undefined;
  return sender ? [known, other] : [other, known];
}

/** Each way that the sentences which name a type say that it travels. */
export function directionsOfType(name: string, sentences: readonly Sentence[]): Direction[] {
  const stated = sentences
    .filter(({ forbids }) => !forbids)
    .map((sentence) => directionIn(sentence, name, sendsValue, []))
    .filter((direction) => direction !== undefined);
  return [...new Map(stated.map((direction) => [String(direction), direction])).values()];
}

/** From the actor that the prose names, or else from whose capability is advertised around the method. */
export function directionOf(
  method: string,
  sentences: readonly Sentence[],
  gates: readonly Slot[],
): Direction | undefined {
  // "Apps MUST NOT call it twice" does tell the sender, but "Servers MUST NOT call it" doesn't.
  for (const sentence of sentences.toSorted(
    (a, b) => Number(a.forbids ?? false) - Number(b.forbids ?? false),
  )) {
    const direction = directionIn(sentence, method, sends, gates);
    if (direction) return direction;
  }
  return gates.map(({ carrier }) => towardOwner[carrier]).find(Boolean);
}

/** The capability that the receiver advertises to this sender. */
export function gateFor([sender, receiver]: Direction, gates: readonly Slot[]): Slot | undefined {
  return gates.find(
    ({ carrier }) => towardOwner[carrier]?.[0] === sender && towardOwner[carrier][1] === receiver,
  );
}

/** Bounds such as "`2025-11-25` or older". */
export function versionsOf(sentences: readonly Sentence[]): Operation["versions"] {
  for (const { text, forbids } of sentences) {
    const bound = !forbids && /(\d{4}-\d\d-\d\d)`? (?:or|and) (?:(later|newer)|earlier|older)/.exec(text);
    if (bound) return bound[2] ? { from: bound[1] } : { to: bound[1] };
  }
  return undefined;
}
