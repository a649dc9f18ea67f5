import { distinct, groupBy } from "../../collections.js";
import type { Carrier } from "../../model/facts.js";
import type { Topics } from "../../model/topics.js";
import { isJsonObject } from "../../schema/schema.js";
import { carrierByWords, carriersListed } from "./carriers.js";
import type { FieldTables } from "./field-tables.js";
import type { MentionedKey } from "./mentioned-keys.js";
import type { Sentence } from "./sentences.js";
import type { ShownKey } from "./shown-keys.js";
import type { Container } from "./wire.js";

/** All the evidence for one key on one carrier. */
export interface KeyPlace {
  key: string;
  carrier: Carrier;
  container?: Container;
  shown: ShownKey[];
  mentions: MentionedKey[];
}

export interface Surroundings {
  topics: Topics;
  tables: FieldTables;
  sentencesIn: (section: string) => readonly Sentence[];
  isMethod: (name: string) => boolean;
}

const only = <Item>(items: readonly Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);

/** The carrier that the closest sentence of the same section names, looking back first. */
function carrierNearby({ container, sentence }: MentionedKey, around: Surroundings): Carrier | undefined {
  const sentences = around.sentencesIn(sentence.section);
  const index = sentences.indexOf(sentence);
  const near = [-1, 1, -2, 2, -3, 3].flatMap((distance) => sentences[index + distance] ?? []);
  const onTopic = container === "meta" ? near.filter(({ text }) => text.includes("_meta")) : [];
  const texts = [sentence.lead, ...[...onTopic, ...near].map(({ text }) => text)];
  return texts
    .map((text) => (text && container ? carrierByWords(container, text, around.isMethod) : undefined))
    .find(Boolean);
}

/** Among the places that a key is known to have, the one that a mention speaks of. */
function placeMeant(mention: MentionedKey, places: readonly KeyPlace[], { topics }: Surroundings) {
  const { section } = mention.sentence;
  const [property] = mention.below;
  const showing = (wanted: (shown: ShownKey) => boolean) =>
    only(places.filter(({ shown }) => shown.some(wanted)));
  return (
    showing(({ value }) => property !== undefined && isJsonObject(value) && Object.hasOwn(value, property)) ??
    showing(({ shown }) => shown.section === section) ??
    showing(({ shown }) => topics.contains(section, shown.section))
  );
}

function placesOfKey(
  key: string,
  shown: ShownKey[],
  mentions: MentionedKey[],
  around: Surroundings,
): KeyPlace[] {
  const places = new Map<Carrier, KeyPlace>();
  const placeAt = (carrier: Carrier, container?: Container): KeyPlace => {
    const place = places.get(carrier) ?? { key, carrier, container, shown: [], mentions: [] };
    places.set(carrier, place);
    return place;
  };
  const placesIn = (container?: Container) =>
    [...places.values()].filter((place) => !container || place.container === container);

  for (const each of shown) if (each.carrier) placeAt(each.carrier, each.container).shown.push(each);

  const unsure = mentions.filter((mention) => {
    const { container, sentence } = mention;
    const listed = container === "meta" ? carriersListed(sentence.words) : [];
    for (const carrier of listed) placeAt(carrier, container).mentions.push(mention);
    if (listed.length > 0) return false;
    const worded = container && carrierByWords(container, sentence.text, around.isMethod);
    const known = placesIn(container);
    const place =
      known.find(({ carrier }) => carrier === worded && container !== "keyword") ??
      placeMeant(mention, known, around) ??
      // A bare name beside a noun is weak evidence of a second place.
      (worded && (mention.holder || known.length === 0) ? placeAt(worded, container) : undefined);
    place?.mentions.push(mention);
    return !place;
  });

  for (const mention of unsure.toSorted((a, b) => Number(!a.container) - Number(!b.container))) {
    const known = placesIn(mention.container);
    if (known.length > 1 && !mention.holder) continue;
    const place = only(known) ?? placeAt(carrierNearby(mention, around) ?? "unknown", mention.container);
    place.mentions.push(mention);
  }

  for (const each of shown.filter(({ carrier }) => !carrier)) {
    const known = placesIn(each.container);
    const beside = known.find((place) =>
      place.mentions.some(({ sentence }) => sentence.section === each.shown.section),
    );
    (beside ?? only(known) ?? placeAt("unknown", each.container)).shown.push(each);
  }
  return [...places.values()];
}

/** Sorts what the examples show and the prose says of each key by the carrier that it is about. */
export function placeKeys(
  shown: readonly ShownKey[],
  mentions: readonly MentionedKey[],
  around: Surroundings,
) {
  const shownByKey = groupBy(shown, ({ key }) => key);
  const mentionsByKey = groupBy(mentions, ({ key }) => key);
  return distinct([...shownByKey.keys(), ...mentionsByKey.keys()]).flatMap((key) =>
    placesOfKey(key, shownByKey.get(key) ?? [], mentionsByKey.get(key) ?? [], around),
  );
}
