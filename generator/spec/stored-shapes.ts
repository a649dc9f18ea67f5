import * as z from "zod/mini";
import {
  aspects,
  type Carrier,
  type Extract,
  formatVersion,
  levels,
  origins,
  parties,
  supports,
} from "../model/facts.js";
import { enforcers, type Model } from "../model/model.js";
import { formats, isJsonObject, type Json, own, type Schema } from "../schema/schema.js";

const text = z.string();
const texts = z.array(text);
const maybeText = z.optional(text);
const maybeNumber = z.optional(z.number());
const flag = z.optional(z.boolean());
const json = z.custom<Json>((value) => value !== undefined);
const party = z.optional(z.enum(parties));
const level = z.enum(levels);
const cells = z.record(text, z.enum(supports));

const schema: z.ZodMiniType<Schema> = z.lazy(() =>
  z.object({
    $ref: z.optional(text.check(z.startsWith("#/$defs/"))),
    type: z.optional(z.enum(["null", "boolean", "integer", "number", "string", "array", "object"])),
    enum: z.optional(z.array(json)),
    anyOf: z.optional(z.array(schema)),
    allOf: z.optional(z.array(schema)),
    properties: z.optional(z.pipe(z.unknown().check(z.refine(hasSoundProtoKey)), z.record(text, property))),
    required: z.optional(texts),
    additionalProperties: z.optional(schema),
    minProperties: maybeNumber,
    "x-within": z.optional(z.array(z.object({ each: texts, among: texts, expected: text }))),
    items: z.optional(schema),
    prefixItems: z.optional(z.array(schema)),
    minItems: maybeNumber,
    maxItems: maybeNumber,
    minLength: maybeNumber,
    maxLength: maybeNumber,
    pattern: maybeText,
    format: z.optional(z.enum(formats)),
    minimum: maybeNumber,
    maximum: maybeNumber,
    exclusiveMinimum: maybeNumber,
    exclusiveMaximum: maybeNumber,
    multipleOf: maybeNumber,
    description: maybeText,
    deprecated: flag,
    "x-expected": maybeText,
  }),
);

const property = z.union([schema, z.literal(false)]);

/** zod passes over a key called `__proto__`. */
function hasSoundProtoKey(properties: unknown): boolean {
  return !isJsonObject(properties) || property.safeParse(own(properties, "__proto__") ?? false).success;
}

export const fact = {
  section: text,
  origin: z.enum(origins),
  origins: z.optional(z.partialRecord(z.enum(aspects), z.enum(origins))),
  at: z.optional(z.never()),
};

export const comment = z.object({ path: texts, fingerprint: maybeText, terms: maybeText });

const type = {
  ...fact,
  name: text,
  schema,
  comments: z.optional(z.array(comment)),
  directions: z.optional(z.array(z.readonly(z.tuple([z.nonoptional(party), z.nonoptional(party)])))),
};

const slot = {
  ...fact,
  id: text,
  key: text,
  carrier: z.custom<Carrier>((value) => typeof value === "string"),
  path: texts,
  schema,
  producer: party,
  consumer: party,
  blockTypes: z.optional(texts),
  deprecated: flag,
};

const operation = {
  ...fact,
  id: text,
  kind: z.enum(["request", "notification", "tool"]),
  method: text,
  core: flag,
  defined: flag,
  toolField: maybeText,
  sender: party,
  receiver: party,
  params: schema,
  result: z.optional(schema),
  capability: maybeText,
  setting: maybeText,
  versions: z.optional(z.object({ from: maybeText, to: maybeText })),
  errors: z.optional(z.array(z.number())),
  deprecated: flag,
};

const error = { ...fact, code: z.number(), name: text, core: flag, data: z.optional(schema) };
const resultType = { ...fact, resultType: text, methods: texts, schema };

/** The fields of the facts that an outline gives as rows. */
export const factShapes = { slots: slot, operations: operation, errors: error, resultTypes: resultType };

const listOf = <Shape extends z.core.$ZodLooseShape>(shape: Shape) => z.array(z.object(shape));

export const statements = listOf({
  ...fact,
  id: text,
  fingerprint: text,
  actor: party,
  level: z.optional(level),
  spans: texts,
  numbers: texts,
  platforms: z.optional(texts),
  deprecation: flag,
  setsDefault: flag,
  terms: maybeText,
  text: maybeText,
});

export const unread = z.optional(
  listOf({ ...fact, type: text, path: texts, reason: text, fingerprint: text }),
);

const facts = {
  formatVersion: z.literal(formatVersion),
  title: text,
  identifier: maybeText,
  unread,
  errors: z.optional(listOf(error)),
  resultTypes: z.optional(listOf(resultType)),
  sections: listOf({ id: text, title: text, anchor: text, parent: maybeText }),
  tables: listOf({
    ...fact,
    id: text,
    platforms: z.boolean(),
    columns: listOf({ id: text, title: text }),
    rows: listOf({ id: text, title: text, section: maybeText, cells }),
  }),
  statements,
  examples: listOf({
    ...fact,
    bindings: listOf({
      target: text,
      as: z.enum(["slot", "params", "result", "type", "core"]),
      path: z.array(z.union([text, z.number()])),
    }),
  }),
};

const shapes = { types: listOf(type), slots: listOf(slot), operations: listOf(operation) };

export const extractShape: z.ZodMiniType<Extract> = z.object({
  ...facts,
  format: z.literal("extgen-extract"),
  ...shapes,
});

const linked = { name: text, extension: text, doc: maybeText };
const constants = listOf({ name: text, value: json, doc: text, statements: texts });

export const modelShape: z.ZodMiniType<Model> = z.object({
  ...facts,
  format: z.literal("extgen-model"),
  name: text,
  link: maybeText,
  upstream: z.object(shapes),
  types: listOf({ ...type, ...linked, coreName: maybeText }),
  slots: listOf({ ...slot, ...linked }),
  operations: listOf({ ...operation, ...linked }),
  extensions: listOf({
    name: text,
    title: text,
    section: text,
    support: z.optional(cells),
    capability: maybeText,
  }),
  gaps: listOf({ ...linked, platforms: texts, doc: text }),
  rules: listOf({
    ...linked,
    level,
    actor: party,
    statements: texts,
    section: text,
    enforcedBy: z.array(z.enum(enforcers)),
  }),
  limits: constants,
  constants,
});
