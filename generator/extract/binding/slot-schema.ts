import { distinct, groupBy } from "../../collections.js";
import type { Origin } from "../../model/facts.js";
import { own, refName, refTo, type Schema } from "../../schema/schema.js";
import { reachedNames } from "../../schema/walk.js";
import { type DeclaredTypes, wordsOf } from "./declared-types.js";
import type { Evidence } from "./evidence.js";
import { inferSchema, type Sample, unionOf } from "./infer.js";
import type { KeyPlace } from "./key-places.js";
import { sketchOf } from "./loose-json.js";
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

/** The type that a declaration, a comment or a sentence gives the whole slot. */
export function statedType(place: KeyPlace, types: DeclaredTypes): Typed | undefined {
  const declared = place.declared.at(-1);
  if (declared) return { schema: declared.schema, origin: "declared" };
  const whole = groupBy(
    place.mentions.filter(({ below }) => below.length === 0),
    ({ sentence }) => (sentence.describes ? "comment" : "prose"),
  );
  for (const origin of ["comment", "prose"] as const) {
    const stated = (whole.get(origin) ?? []).flatMap(
      (mention) => statedSchema(mention, types.definitions) ?? [],
    );
    // Declarations whose comments name one key are its alternatives, but for those that another contains.
    const contained = new Set(
      stated.flatMap(({ $ref = "" }) => [
        ...reachedNames([types.definitions.get(refName($ref)) ?? {}], types.definitions),
      ]),
    );
    const outermost = stated.filter(({ $ref = "" }) => !contained.has(refName($ref)));
    const arms = origin === "comment" && outermost.length > 0 ? outermost : stated.slice(0, 1);
    for (const { $ref } of arms) if ($ref) types.take(refName($ref));
    if (arms.length > 0) return { schema: unionOf(arms), origin };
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
    return free.find((type) => samples.every(({ sketch }) => types.fits(type, sketch)))?.name;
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
export function inferredType(place: KeyPlace, { types, tables }: Evidence): Typed {
  const samples: Sample[] = place.shown.map(({ sketch, shown: { section, at } }) => ({
    sketch,
    section,
    at,
  }));
  for (const mention of place.mentions) {
    const annotated = annotatedValue(mention);
    if (annotated === undefined) continue;
    const value = mention.below.reduceRight((inner, key) => ({ [key]: inner }), annotated);
    samples.push({ sketch: sketchOf(value), section: mention.sentence.section });
  }
  const origin = place.shown.length > 0 ? "example" : "prose";
  const fitting = fittingType(place, samples, types);
  if (fitting) {
    types.take(fitting);
    return { schema: refTo(fitting), origin };
  }
  const alone = place.container !== "capability";
  const start: Schema =
    samples.length === 0 && place.container === "capability"
      ? { type: "object" }
      : inferSchema(samples, types);
  const tabled = tables.take({ sections: sectionsOf(place, samples), samples, alone }, start);
  if (tabled) return { schema: tabled, origin: "declared" };
  const schema = place.mentions
    .filter(({ below }) => below.length > 0)
    .reduce(
      (sofar, mention) => withProperty(sofar, mention.below, statedSchema(mention, types.definitions)),
      start,
    );
  return { schema, origin };
}
