import type { Position } from "../../diagnostics/diagnostic.js";
import { type Slot, slotId } from "../../model/facts.js";
import { directReferences } from "../../schema/walk.js";
import type { Evidence } from "./evidence.js";
import type { KeyPlace } from "./key-places.js";
import type { MentionedKey } from "./mentioned-keys.js";
import { deprecatedName, spansOf } from "./sentences.js";
import { inferredType, statedType, type Typed } from "./slot-schema.js";
import { blockTypes } from "./protocol.js";

function pathOf({ key, carrier, container, declared, shown, mentions }: KeyPlace): string[] {
  if (container === "meta") return ["_meta", key];
  if (container === "manifest") return ["extensions", key];
  if (container !== "capability") return [key];
  const holders = [...declared, ...shown, ...mentions].flatMap(({ holder }) => holder || []);
  const ofApps = carrier === "host-capabilities" || carrier === "app-capabilities";
  if (!ofApps && holders.includes("extensions")) return ["extensions", key];
  const isExperimental = mentions.some(({ sentence }) =>
    /\bexperimental(?:`| capabilit)/i.test(sentence.text),
  );
  return [holders[0] ?? (ofApps || isExperimental ? "experimental" : "extensions"), key];
}

/** Where the key's type is declared, or else where it is first shown in place. A bare name in passing counts last. */
function homeOf({ declared, shown, mentions, container }: KeyPlace): { section: string; at?: Position } {
  // A capability stands where it is advertised, since it gates all that is under that heading.
  const comment = container !== "capability" && mentions.find(({ sentence }) => sentence.describes);
  if (comment) return comment.sentence;
  if (declared[0]) return declared[0].type;
  const inPlace = [
    ...mentions.filter(({ container }) => container).map(({ sentence }) => sentence),
    ...shown.map((each) => each.shown),
  ];
  const [first] = inPlace.toSorted((a, b) => (a.order ?? 0) - (b.order ?? 0));
  return first ?? mentions[0]?.sentence ?? { section: "" };
}

/** The block types that may carry a key. None when all may. */
function allowedBlockTypes({ carrier, mentions }: KeyPlace): string[] {
  if (carrier !== "content-block") return [];
  const typesIn = (text = "") => spansOf(text).filter((span) => blockTypes.includes(span));
  const clauses = mentions.map(({ sentence: { text, lead = "", forbids } }) =>
    forbids ? ["", text] : `${lead} ${text}`.split(/\b(?:except|not)\b/),
  );
  const named = clauses.flatMap(([allowing]) => typesIn(allowing));
  const barred = clauses.flatMap(([, barring]) => typesIn(barring));
  if (named.length + barred.length === 0) return [];
  return blockTypes.filter((type) => (named.length > 0 ? named.includes(type) : !barred.includes(type)));
}

function isDeprecated(
  { key, mentions }: KeyPlace,
  { schema }: Typed,
  keysIn: (span: string) => string[],
): boolean {
  const notices = mentions.filter(
    ({ sentence }) => deprecatedName(sentence, sentence.spans.flatMap(keysIn)) === key,
  );
  const gone = new Set(notices.map(({ below }) => below[0]));
  const properties = Object.keys(schema.properties ?? {});
  return gone.has(undefined) || (properties.length > 0 && properties.every((property) => gone.has(property)));
}

/** A slot for each place. Who produces and consumes it is left for when the methods' directions are known. */
export function slotsAt(places: readonly KeyPlace[], evidence: Evidence): Map<KeyPlace, Slot> {
  const { types } = evidence;
  const typed = new Map(places.map((place) => [place, statedType(place, types)]));
  const typeOfMention = new Map<MentionedKey | undefined, Typed>();
  // A declaration goes to the key that its section talks about before one that is only shown there.
  for (const place of places.toSorted((a, b) => Number(!a.mentions.length) - Number(!b.mentions.length))) {
    if (typed.get(place)) continue;
    // The carriers that one sentence lists have one type.
    const [mention] = place.mentions;
    const type = (place.shown.length === 0 && typeOfMention.get(mention)) || inferredType(place, evidence);
    typed.set(place, type);
    if (mention) typeOfMention.set(mention, type);
  }
  const keyOfSpan = new Map(
    places.flatMap(({ mentions }) => mentions.map(({ span, key }) => [span, [key]] as const)),
  );
  const slots = new Map<KeyPlace, Slot>();
  for (const [place, type] of typed) {
    if (!type) continue;
    for (const name of directReferences(type.schema)) types.take(name);
    const { key, carrier } = place;
    const { section, at } = homeOf(place);
    const path = pathOf(place);
    const slot: Slot = { id: slotId(carrier, path), key, carrier, path, ...type, section, at };
    const placed = place.declared.length > 0 ? "declared" : place.shown.length > 0 ? "example" : "prose";
    if (placed !== slot.origin && slot.origin !== "comment") slot.origins = { place: placed };
    const allowed = allowedBlockTypes(place);
    if (allowed.length > 0) slot.blockTypes = allowed;
    if (type.schema.deprecated || isDeprecated(place, type, (span) => [...(keyOfSpan.get(span) ?? [])]))
      slot.deprecated = true;
    slots.set(place, slot);
  }
  return slots;
}
