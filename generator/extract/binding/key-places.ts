import { distinct, groupBy } from "../../collections.js";
import type { Carrier } from "../../model/facts.js";
import { capabilitiesLabelled, carriersByWords, everyMessageIn } from "./carriers.js";
import type { DeclaredKey } from "./declared-keys.js";
import type { Evidence } from "./evidence.js";
import type { MentionedKey } from "./mentioned-keys.js";
import { cellsOf } from "./sentences.js";
import type { ShownKey } from "./shown-keys.js";
import type { Container } from "./wire.js";

/** What a document has of one key, or of all. */
export interface KeyEvidence {
  declared: DeclaredKey[];
  shown: ShownKey[];
  mentions: MentionedKey[];
}

/** All the evidence for one key on one carrier. */
export interface KeyPlace extends KeyEvidence {
  key: string;
  carrier: Carrier;
  container?: Container;
}

const only = <Item>(items: readonly Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);

/** The sentences up to three before and after the mention's, nearest first. */
function neighbours({ sentence }: MentionedKey, { sentencesIn }: Evidence): string[] {
  const sentences = sentencesIn(sentence.section);
  const index = sentences.indexOf(sentence);
  return [-1, 1, -2, 2, -3, 3].flatMap((distance) => sentences[index + distance]?.text ?? []);
}

function carriersIn(
  texts: readonly (string | undefined)[],
  mention: MentionedKey,
  evidence: Evidence,
): Carrier[] {
  const { container } = mention;
  if (!container) return [];
  const nearby = neighbours(mention, evidence).join(" ");
  const named = texts.map((text) => (text ? carriersByWords(container, text, evidence, nearby) : []));
  return named.find((carriers) => carriers.length > 0) ?? [];
}

/** Among the places that a key is known to have, the one that a mention speaks of. */
function placeMeant(
  { sentence: { section }, below: [property] }: MentionedKey,
  places: readonly KeyPlace[],
  { topics }: Evidence,
) {
  const showing = (wanted: (shown: ShownKey) => boolean) =>
    only(places.filter(({ shown }) => shown.some(wanted)));
  return (
    showing(({ sketch }) => property !== undefined && Boolean(sketch.members?.has(property))) ??
    showing(({ shown }) => shown.section === section) ??
    showing(({ shown }) => topics.contains(section, shown.section)) ??
    only(places.filter(({ declared }) => declared.some(({ type }) => type.section === section)))
  );
}

const kindOf = (carrier: Carrier): Carrier | undefined => {
  if (carrier.startsWith("any-")) return carrier;
  if (carrier.startsWith("result:")) return "any-result";
  if (!carrier.startsWith("params:")) return undefined;
  return carrier.includes("notifications/") ? "any-notification" : "any-request";
};

/** A key that is declared or said to go on any message, or is shown on three, has one place for them all. */
function generalised(places: KeyPlace[]): KeyPlace[] {
  const messages = places.filter(({ carrier, container }) => container === "meta" && kindOf(carrier));
  const [first] = messages;
  const said = distinct(
    messages.flatMap(({ mentions }) =>
      mentions.flatMap(({ sentence }) => everyMessageIn(sentence.words) ?? []),
    ),
  );
  const isGeneral = messages.some(
    ({ carrier, declared, shown }) => carrier.startsWith("any-") && declared.length + shown.length > 0,
  );
  if (!first || (said.length === 0 && !isGeneral && messages.length < 3)) return places;
  const kinds = distinct([...said, ...messages.flatMap(({ carrier }) => kindOf(carrier) ?? [])]);
  const merged: KeyPlace = {
    ...first,
    carrier: only(kinds) ?? "any-message",
    declared: messages.flatMap(({ declared }) => declared),
    shown: messages.flatMap(({ shown }) => shown),
    mentions: messages.flatMap(({ mentions }) => mentions),
  };
  return places.flatMap((place) => (place === first ? [merged] : messages.includes(place) ? [] : [place]));
}

function placesOfKey(
  key: string,
  { declared, shown, mentions }: KeyEvidence,
  evidence: Evidence,
): KeyPlace[] {
  const places = new Map<Carrier, KeyPlace>();
  const placeAt = (carrier: Carrier, container?: Container): KeyPlace => {
    const place = places.get(carrier) ?? { key, carrier, container, declared: [], shown: [], mentions: [] };
    places.set(carrier, place);
    return place;
  };
  const placesIn = (container?: Container) =>
    [...places.values()].filter((place) => !container || place.container === container);

  for (const each of shown) if (each.carrier) placeAt(each.carrier, each.container).shown.push(each);
  for (const each of declared) if (each.carrier) placeAt(each.carrier, each.container).declared.push(each);
  const isPlaced = places.size > 0;

  const unsure = mentions.filter((mention) => {
    const { container, holder, sentence } = mention;
    // In a row, the column that gives the place comes before the description.
    const cells = container === "meta" ? cellsOf(sentence.text) : [];
    const worded = carriersIn([...cells, sentence.text, sentence.lead], mention, evidence);
    const known = placesIn(container);
    // Words are weak evidence of a second place, but for a capability that both sides advertise.
    const isVague = worded[0]?.startsWith("any-") && !everyMessageIn(sentence.words);
    const mayAdd =
      known.length === 0
        ? !isPlaced || holder || key === evidence.identifier
        : container === "capability" || (holder && !isVague);
    const same = container === "keyword" ? [] : known.filter(({ carrier }) => worded.includes(carrier));
    const meant =
      container === "capability" && worded.length > 0
        ? undefined
        : (same[0] ?? placeMeant(mention, known, evidence));
    const found = meant ? [meant] : mayAdd ? worded.map((carrier) => placeAt(carrier, container)) : [];
    for (const place of found) place.mentions.push(mention);
    return found.length === 0;
  });

  for (const mention of unsure.toSorted((a, b) => Number(!a.container) - Number(!b.container))) {
    const { container, holder } = mention;
    const known = placesIn(container);
    if (known.length > 1 || (known.length === 0 && places.size > 0 && !holder)) continue;
    const near = neighbours(mention, evidence);
    const onTopic = container === "meta" ? near.filter((text) => text.includes("_meta")) : [];
    const { heading = "", words } = mention.sentence;
    const [headed] =
      container === "capability"
        ? [heading, holder && words].flatMap((text) => capabilitiesLabelled(text, evidence))
        : carriersIn([heading], mention, evidence);
    const place =
      known[0] ??
      placeAt(headed ?? carriersIn([...onTopic, ...near], mention, evidence)[0] ?? "unknown", container);
    place.mentions.push(mention);
  }

  const fallback = (container: Container, section: string): KeyPlace[] => {
    const known = placesIn(container);
    const beside = known.filter((place) =>
      place.mentions.some(({ sentence }) => sentence.section === section),
    );
    const found = beside.length > 0 ? beside : known;
    return found.length === 1 || (found.length > 1 && container === "capability")
      ? found
      : [beside[0] ?? placeAt("unknown", container)];
  };
  for (const each of shown)
    if (!each.carrier)
      for (const place of fallback(each.container, each.shown.section)) place.shown.push(each);
  for (const each of declared)
    if (!each.carrier)
      for (const place of fallback(each.container, each.type.section)) place.declared.push(each);
  return generalised([...places.values()]);
}

/** Sorts what declarations, examples and prose have of each key by the carrier that it is about. */
export function placeKeys({ declared, shown, mentions }: KeyEvidence, evidence: Evidence): KeyPlace[] {
  const byKey = <Item extends { key: string }>(items: Item[]) => groupBy(items, ({ key }) => key);
  const [declaredOf, shownOf, mentionsOf] = [byKey(declared), byKey(shown), byKey(mentions)];
  return distinct([...shownOf.keys(), ...declaredOf.keys(), ...mentionsOf.keys()]).flatMap((key) =>
    placesOfKey(
      key,
      {
        declared: declaredOf.get(key) ?? [],
        shown: shownOf.get(key) ?? [],
        mentions: mentionsOf.get(key) ?? [],
      },
      evidence,
    ),
  );
}
