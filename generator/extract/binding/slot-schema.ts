import { distinct, groupBy } from "../../collections.js";
import type { Origin } from "../../model/facts.js";
import { own, refName, refTo, type Schema } from "../../schema/schema.js";
import { type DeclaredTypes, wordsOf } from "./declared-types.js";
import { inferSchema, type Sample } from "./infer.js";
import type { KeyPlace, Surroundings } from "./key-places.js";
import type { MentionedKey } from "./mentioned-keys.js";
import { annotatedValue, statedSchema } from "./stated-schema.js";

export interface Typed {
  schema: Schema;
  origin: Origin;
}

/** `schema` with a property at `path`. What the prose states replaces what examples suggest. */
function withProperty(schema: Schema, [key, ...rest]: readonly string[], stated: Schema | undefined): Schema {
  if (key === undefined) return stated ?? schema;
  if (schema.$ref || schema.anyOf || (schema.type ?? "object") !== "object") return schema;
  const inner = withProperty(own(schema.properties, key) || {}, rest, stated);
  return { ...schema, type: "object", properties: { ...schema.properties, [key]: inner } };
}

function stated(mention: MentionedKey, types: DeclaredTypes, around: Surroundings): Schema | undefined {
  const sentences = around.sentencesIn(mention.sentence.section);
  return statedSchema(mention, sentences[sentences.indexOf(mention.sentence) + 1], types.definitions);
}

/** The type that a comment or a sentence gives the whole slot. */
export function statedType(place: KeyPlace, types: DeclaredTypes, around: Surroundings): Typed | undefined {
  const whole = groupBy(
    place.mentions.filter(({ below }) => below.length === 0),
    ({ sentence }) => (sentence.describes ? "comment" : "prose"),
  );
  for (const origin of ["comment", "prose"] as const) {
    const schema = whole
      .get(origin)
      ?.map((mention) => stated(mention, types, around))
      .find(Boolean);
    if (schema?.$ref) types.take(refName(schema.$ref));
    if (schema) return { schema, origin };
  }
  return undefined;
}

const sectionsOf = ({ mentions }: KeyPlace, samples: readonly Sample[]): string[] =>
  distinct([...samples, ...mentions.map(({ sentence }) => sentence)].map(({ section }) => section));

/**
 * A declaration beside the slot that its examples fit. With no example, one that is named after its key,
 * or else that its sentence introduces.
 */
function fittingType(place: KeyPlace, samples: readonly Sample[], types: DeclaredTypes): string | undefined {
  const free = sectionsOf(place, samples).flatMap((section) => types.freeIn(section));
  if (samples.length > 0)
    return free.find((type) => samples.every(({ value }) => types.fits(type, value)))?.name;
  const keyWords = wordsOf(place.key.slice(place.key.lastIndexOf("/") + 1));
  const names = free.map(({ name }) => name).filter((name) => !/(?:Params|Result)$/.test(name));
  const introduced = place.mentions.flatMap(({ sentence, below, holder }) =>
    holder && below.length === 0 ? (sentence.introduces ?? []) : [],
  );
  return (
    names.find((name) => keyWords.every((word) => types.wordsOf(name).includes(word))) ??
    names.find((name) => introduced.includes(name))
  );
}

/** The type of a slot that no comment or sentence states whole. */
export function inferredType(place: KeyPlace, types: DeclaredTypes, around: Surroundings): Typed {
  const samples: Sample[] = place.shown.map(({ value, shown }) => ({ value, section: shown.section }));
  for (const mention of place.mentions) {
    const annotated = annotatedValue(mention);
    if (annotated === undefined) continue;
    const value = mention.below.reduceRight((inner, key) => ({ [key]: inner }), annotated);
    samples.push({ value, section: mention.sentence.section });
  }
  const origin = place.shown.length > 0 ? "example" : "prose";
  const fitting = fittingType(place, samples, types);
  if (fitting) {
    types.take(fitting);
    return { schema: refTo(fitting), origin };
  }
  const alone = place.container !== "capability";
  const tabled = around.tables.take({ sections: sectionsOf(place, samples), samples, alone });
  if (tabled) return { schema: tabled, origin: "declared" };
  const start: Schema =
    samples.length === 0 && place.container === "capability"
      ? { type: "object" }
      : inferSchema(samples, types);
  const schema = place.mentions
    .filter(({ below }) => below.length > 0)
    .reduce((sofar, mention) => withProperty(sofar, mention.below, stated(mention, types, around)), start);
  return { schema, origin };
}
