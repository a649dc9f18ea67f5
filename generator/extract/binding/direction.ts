import { type Operation, type Origin, originOf, type Party, type Slot } from "../../model/facts.js";
import { directReferences } from "../../schema/walk.js";
import type { Evidence } from "./evidence.js";
import { leadsOf, type MethodEvidence } from "./methods.js";
import { arrowsIn, type Ends, endsAround, partiesIn, usersAfter, usersOfMeans } from "./parties.js";
import { phrases } from "./phrases.js";
import {
  coreDirections,
  type Direction,
  formerMethods,
  fromApp,
  fromServer,
  isCoreMethod,
  reversed,
  toApp,
  toServer,
} from "./protocol.js";
import { around, lastSentence, type Sentence, spansOf } from "./sentences.js";
import { familyOf, isPrefixed } from "./wire.js";

const towardOwner: Partial<Record<Slot["carrier"], Direction>> = {
  "host-capabilities": fromApp,
  "client-capabilities": fromServer,
  "server-capabilities": toServer,
  "app-capabilities": toApp,
};

/** What is known of a method by the time that its direction is asked. */
export interface Circumstances {
  notification: boolean;
  /** The sections that are about it alone. */
  home: readonly string[];
  section: string;
  /** The capabilities around it, nearest first. */
  gates: readonly Slot[];
}

/** No direction when the evidence says that it goes both ways. */
export interface Directed {
  direction?: Direction;
  origin: Origin;
}

const waysToward = (gates: readonly Slot[]): Direction[] =>
  gates.flatMap(({ carrier }) => (towardOwner[carrier] ? [towardOwner[carrier]] : []));

const distinctWays = (ways: readonly Direction[]) => [
  ...new Map(ways.map((way) => [String(way), way])).values(),
];

/** Apps and servers speak only to the host, whose peer is the first of `peers`. */
function completed({ sender, receiver }: Ends, peers: readonly Party[]): Direction[] {
  const known = sender ?? receiver;
  const other =
    known !== "host"
      ? "host"
      : ((sender && receiver !== "host" ? receiver : undefined) ??
        peers.find((each) => each === "app" || each === "server"));
  if (!known || !other || other === known) return [];
  return [sender ? [known, other] : [other, known]];
}

/** What a sentence says of the name in it. In "the `a/b` result", it speaks of something else. */
function endsIn(sentence: Sentence, name: string): Ends[] {
  const [before, after] = around(sentence, name);
  if (phrases.result.test(after.split(" ", 2).join(" ")) || phrases.aside.test(before)) return [];
  const ends = endsAround(before, after, sentence.actor);
  if (ends.length > 0) return ends;
  // With any other verb, "via" or "lets" tells the sender only of the way that such a message usually goes.
  const usual = name.includes("notifications/") ? ["server"] : ["host", "app"];
  return [...usersOfMeans(before), ...usersAfter(after)].flatMap((sender) =>
    usual.includes(sender) ? [{ sender }] : [],
  );
}

/** What a sentence says of "this request", or of the example below it. */
function endsOfThis(text: string, actor?: Party): Ends[] {
  if (text.match(/`[^`]*`/g)?.some((span) => isPrefixed(span.slice(1, -1)))) return [];
  const place = phrases.thisMessage.exec(text)?.index ?? text.search(/:$|^sent\b/i);
  return place < 0 ? [] : endsAround(text.slice(0, place), text.slice(place), actor);
}

/** A label is an arrow with few words around it. In a long sentence an arrow may be about anything. */
const arrowsInLabel = (text: string): Ends[] =>
  text.replace(/`[^`]*`/g, "").split(" ").length <= 10 || text.includes(" | ") ? arrowsIn(text) : [];

/** What an introduction says of all the methods that come after it. */
function endsOfThese(text: string): Ends[] {
  const place = phrases.theseMessages.exec(text)?.index;
  if (place === undefined || spansOf(text).some(isPrefixed)) return [];
  const arrows = arrowsIn(text);
  return arrows.length > 0 ? arrows : endsAround(text.slice(0, place), text.slice(place));
}

/** A union such as `ClientRequest` that lists the method's declaration, or that the lead-in of its list names. */
function endsOfUnions(found: MethodEvidence, { types }: Evidence): Ends[] {
  const { envelope } = found;
  const named = leadsOf(found).flatMap(spansOf);
  return (["Client", "Server"] as const).flatMap((owner): Ends[] => {
    const unions = ["Request", "Notification"].map((kind) => owner + kind);
    const members = unions.flatMap((union) => directReferences(types.definitions.get(union) ?? {}));
    const listed =
      (envelope && members.includes(envelope.name)) || unions.some((union) => named.includes(union));
    return listed ? [owner === "Client" ? { sender: "host", receiver: "server" } : { sender: "server" }] : [];
  });
}

/** What each kind of structure says, the most trusted first. */
function drawnEnds(
  found: MethodEvidence,
  { notification, home, section }: Circumstances,
  evidence: Evidence,
): Ends[][] {
  const { method, rows, shown, drawn, sentences } = found;
  const { topics, sentencesIn } = evidence;
  const requests = shown.filter(({ message }) => message?.half === "params");
  const atHome = home.flatMap(sentencesIn);
  const solid = drawn.filter(({ dashed }) => notification || !dashed);
  const titles = topics.lineage(section).map((id) => arrowsIn(topics.get(id)?.title ?? ""));
  const aboutIt = (sentence: Sentence) => !sentence.spans.some((span) => span !== method && isPrefixed(span));
  return [
    rows.flatMap(({ ends }) => ends),
    endsOfUnions(found, evidence),
    requests.flatMap(({ label, caption, heading }) =>
      [label, lastSentence(caption), heading].flatMap(arrowsInLabel),
    ),
    // Only a client posts over HTTP, and JSON-RPC's own examples mark what goes to the server with an arrow.
    requests.flatMap(({ label }): Ends[] =>
      /^POST |^(?:\$ )?curl |^-->$/m.test(label) ? [{ receiver: "server" }] : [],
    ),
    requests.flatMap(({ label }): Ends[] => (label === "<--" ? [{ sender: "server" }] : [])),
    solid.filter(({ sender, receiver }) => sender && receiver && sender !== receiver),
    [...sentences, ...atHome]
      .filter(aboutIt)
      .filter(({ words }) => !phrases.result.test(words))
      .flatMap(({ text }) => arrowsInLabel(text)),
    leadsOf(found).flatMap(arrowsInLabel),
    titles.find((ends) => ends.length > 0) ?? [],
  ];
}

/** One way for each sentence or caption that tells of it. */
function statedWays(
  found: MethodEvidence,
  { home }: Circumstances,
  evidence: Evidence,
  ways: (ends: readonly Ends[], text: string) => Direction[],
): Direction[] {
  const { method, envelope, shown, sentences } = found;
  const requests = shown.filter(({ message }) => message?.half === "params");
  const atHome = home.flatMap(evidence.sentencesIn);
  const stated = [
    ...sentences.map((sentence) => ({ sentence, ends: endsIn(sentence, method) })),
    ...(envelope ? evidence.sentencesNaming(envelope.name) : []).map((sentence) => ({
      sentence,
      ends: sentence.describes ? endsOfThis(sentence.text) : endsIn(sentence, envelope?.name ?? ""),
    })),
    ...atHome
      .filter(({ describes }) => !describes)
      .map((sentence) => ({ sentence, ends: endsOfThis(sentence.text, sentence.actor) })),
  ].flatMap(({ sentence, ends }) => (sentence.forbids ? [] : ways(ends, sentence.words)));
  const captioned = requests.flatMap(({ label, caption }) =>
    [`${label.replace(/^\W+|\W+$/g, "")}:`, lastSentence(caption)].flatMap((text) =>
      ways(endsOfThis(text), text),
    ),
  );
  return [...stated, ...captioned];
}

/** From the lead-in of its list, or the text of the section above its heading. */
function introducedEnds(found: MethodEvidence, { topics, sentencesIn }: Evidence): Ends[] {
  const above = found.titled.flatMap((id) => topics.lineage(id).slice(1, 2)).flatMap(sentencesIn);
  const listed = leadsOf(found).flatMap(endsOfThese);
  return listed.length > 0
    ? listed
    : above.flatMap(({ text, forbids }) => (forbids ? [] : endsOfThese(text)));
}

/** From whose capability stands around it, or from MCP's own methods of the same family. */
function impliedDirection(method: string, { notification, gates }: Circumstances): Directed | undefined {
  const gated = waysToward(gates);
  const [owned, another] = distinctWays(gated.filter((_, index) => gates[index]?.key === gates[0]?.key));
  const origin = gates[0] ? originOf(gates[0], "place") : "core";
  // A server's capability promises its notifications, as `listChanged` does. Of anyone else's that is not known.
  if (owned && !another && !notification) return { direction: owned, origin };
  if (owned === toServer && !another) return { direction: reversed(owned), origin };
  const [inFamily, other] = distinctWays(
    [...coreDirections(false), ...formerMethods].flatMap(([name, way]) =>
      name === method ||
      (familyOf(name) === familyOf(method) && name.includes("notifications/") === notification)
        ? [way]
        : [],
    ),
  );
  return inFamily && !other ? { direction: inFamily, origin: "core" } : undefined;
}

/** The direction by the first kind of evidence that has one, in order of trust. */
export function directionOf(
  found: MethodEvidence,
  known: Circumstances,
  evidence: Evidence,
): Directed | undefined {
  const { method } = found;
  const { hasApps } = evidence;
  if (isCoreMethod(method)) return { direction: coreDirections(hasApps).get(method), origin: "core" };
  const usual: Party[] = [...waysToward(known.gates).flat(), ...(hasApps ? [] : (["server"] as const))];
  const ways = (ends: readonly Ends[], text = "") =>
    ends.flatMap((each) => completed(each, [...partiesIn(text), ...usual]));
  for (const ends of drawnEnds(found, known, evidence)) {
    const [direction, another] = distinctWays(ways(ends));
    if (direction) return { direction: another ? undefined : direction, origin: "declared" };
  }
  const stated = statedWays(found, known, evidence, ways);
  const told = stated.length > 0 ? stated : ways(introducedEnds(found, evidence));
  return told.length > 0 ? { direction: majority(told), origin: "prose" } : impliedDirection(method, known);
}

/** The way that more than two in three of the sentences give. */
function majority(ways: readonly Direction[]): Direction | undefined {
  return distinctWays(ways).find(
    (way) => ways.filter((each) => String(each) === String(way)).length * 3 > ways.length * 2,
  );
}

/** The way that all the directed requests of a family go. Its other requests go the same way, and its notifications back. */
export function directionOfFamily(family: readonly Operation[]): Direction | undefined {
  const ways = family.flatMap(({ kind, sender, receiver }): Direction[] =>
    kind === "request" && sender && receiver ? [[sender, receiver]] : [],
  );
  const [only, another] = distinctWays(ways);
  return another ? undefined : only;
}

/** Each way that the sentences which name a type say that it travels. */
export function directionsOfType(name: string, sentences: readonly Sentence[]): Direction[] {
  return distinctWays(
    sentences
      // To use a method is to send it, but to use a value is not.
      .filter(
        (sentence) =>
          !sentence.forbids &&
          !sentence.describes &&
          !/\bus(?:es?|ing) (?:an? |the )?$/.test(around(sentence, name)[0]),
      )
      .flatMap((sentence) =>
        endsIn(sentence, name).flatMap((ends) => completed(ends, partiesIn(sentence.words))),
      ),
  );
}

/** The capability that the receiver advertises to this sender. */
export const gateFor = (direction: Direction, gates: readonly Slot[]): Slot | undefined =>
  gates.find(({ carrier }) => String(towardOwner[carrier]) === String(direction));

/** A bound such as "`2025-11-25` or older", in a sentence about the method itself and none of its fields. */
export function versionsOf({ method, sentences }: MethodEvidence): Operation["versions"] {
  for (const sentence of sentences) {
    const bound = !sentence.forbids && phrases.versions.exec(sentence.text);
    if (!bound || sentence.spans.some((span) => !isPrefixed(span) && span !== bound[1])) continue;
    if (/^(?: is |\W*$)/.test(around(sentence, method)[1]))
      return bound[2] ? { from: bound[1] } : { to: bound[1] };
  }
  return undefined;
}
