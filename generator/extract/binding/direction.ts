import type { Operation, Party, Slot } from "../../model/facts.js";
import type { Sentence } from "./sentences.js";
import type { Direction } from "./wire.js";

const towardOwner: Partial<Record<Slot["carrier"], Direction>> = {
  "host-capabilities": ["app", "host"],
  "client-capabilities": ["server", "host"],
  "server-capabilities": ["host", "server"],
  "app-capabilities": ["host", "app"],
};

const sends = /\b(?:calls?|sends?|uses?|requests?|invokes?|emits?|notif(?:y|ies)|issues?)\b/i;
const receives = /\b(?:receives?|handles?|accepts?|implements?|answers?|responds?|listens?)\b/i;

/** The verb that stands last before the method says what the sentence's actor does with it. */
function roleIn({ text, actor }: Sentence, method: string): "sender" | "receiver" | undefined {
  if (!actor || actor === "plugin") return undefined;
  const before = text.slice(0, text.indexOf(`\`${method}\``)).split(/\s+/);
  const verb = before.findLast((word) => sends.test(word) || receives.test(word));
  if (!verb) return undefined;
  return sends.test(verb) ? "sender" : "receiver";
}

function hostsPeer({ words }: Sentence, gates: readonly Slot[]): Party | undefined {
  if (/\b(?:apps?|views?)\b/i.test(words)) return "app";
  if (/\bservers?\b/i.test(words)) return "server";
  return gates.flatMap(({ carrier }) => towardOwner[carrier] ?? []).find((party) => party !== "host");
}

/** From the actor that the prose names, or else from whose capability is advertised around the method. */
export function directionOf(method: string, sentences: readonly Sentence[], gates: readonly Slot[]) {
  for (const sentence of sentences) {
    const role = roleIn(sentence, method);
    const { actor } = sentence;
    if (!role || !actor) continue;
    // Apps and servers speak only to the host.
    const other = actor === "host" ? hostsPeer(sentence, gates) : "host";
    if (other) return (role === "sender" ? [actor, other] : [other, actor]) satisfies Direction;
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
  for (const { text } of sentences) {
    const bound = /(\d{4}-\d\d-\d\d)`? (?:or|and) (?:(later|newer)|earlier|older)/.exec(text);
    if (bound) return bound[2] ? { from: bound[1] } : { to: bound[1] };
  }
  return undefined;
}
