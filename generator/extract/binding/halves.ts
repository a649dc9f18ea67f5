import { distinct } from "../../collections.js";
import type { Origin } from "../../model/facts.js";
import { refTo, type Schema } from "../../schema/schema.js";
import { resultNameOf, writtenFields } from "./declared-carriers.js";
import { type DeclaredTypes, wordsOf } from "./declared-types.js";
import type { Evidence } from "./evidence.js";
import { hasTypes } from "./example-blocks.js";
import type { Sample } from "./infer.js";
import { textAt } from "./loose-json.js";
import { commentedType, halfSchema, likeliestType, typeUnderTitle } from "./message-types.js";
import type { MethodEvidence } from "./methods.js";
import { halfNamedBy } from "./phrases.js";
import { coreRequired, type Half } from "./protocol.js";
import type { Sentence } from "./sentences.js";
import { typeInCode } from "./type-phrases.js";
import { withoutMarker } from "./wire.js";

/** Where a method is described. */
export interface Whereabouts {
  sections: readonly string[];
  /** The sections that are about it alone. */
  home: readonly string[];
  /** Whether it is the only method under its top-level heading. */
  alone: boolean;
  notification: boolean;
}

/** The declarations that a method's envelope or a comment gives to each half. */
function namedTypes(
  { envelope, sentences }: MethodEvidence,
  { definitions }: DeclaredTypes,
): Partial<Record<Half, string>> {
  const own = sentences.filter(({ describes }) => describes !== envelope?.name);
  const result = envelope && resultNameOf(envelope.name, definitions);
  return { params: commentedType(own, "params"), result: result ?? commentedType(own, "result") };
}

/** Keeps the declarations that are named for methods from being fitted to anything else. */
export function takeNamedTypes(methods: Iterable<MethodEvidence>, types: DeclaredTypes): void {
  for (const found of methods)
    for (const name of [...Object.values(namedTypes(found, types)), found.envelope?.name])
      if (name) types.take(name);
}

/** A declaration may be of the whole JSON-RPC message, and the half one field of it. */
function unwrapped(name: string, half: Half, { definitions }: DeclaredTypes): Schema {
  const fields = new Map(writtenFields(refTo(name), definitions));
  const isWrapper = [...fields.keys()].every((key) =>
    [half, "jsonrpc", "id", "method", "error"].includes(key),
  );
  return (isWrapper && !name.endsWith("Result") && fields.get(half)) || refTo(name);
}

/** An object type in code after its label, as in "Params: `{ id: string }`", in a line or a row. */
function labelledType(sentences: readonly Sentence[], half: Half, { definitions }: DeclaredTypes) {
  return sentences.flatMap(({ text, at }) => {
    const [, label = "", code] = /^(\w+)(?::| \|) `(\{[^`"][^`]*)`\.?$/.exec(text) ?? [];
    const schema = code && halfNamedBy(label) === half ? typeInCode(code, { at, definitions }) : undefined;
    // One literal is an example of the value, and not all that it may be.
    const fields = Object.values(schema?.properties ?? {});
    return schema && fields.every((field) => field && field.const === undefined) ? [schema] : [];
  })[0];
}

/** MCP's paging, which specs name and leave out of their examples. */
function withPaging(schema: Schema, half: Half, spans: readonly string[]): Schema {
  const key = half === "params" ? "cursor" : "nextCursor";
  if (schema.type !== "object" || !spans.includes("cursor") || !spans.includes("nextCursor")) return schema;
  return {
    ...schema,
    properties: { ...schema.properties, [key]: schema.properties?.[key] ?? { type: "string" } },
  };
}

/** The params or the result of a method, from the most trusted evidence that there is. */
export function halfOf(
  found: MethodEvidence,
  half: Half,
  where: Whereabouts,
  evidence: Evidence,
): { schema: Schema; origin?: Origin } {
  const { method, rows, envelope, shown } = found;
  const { types, tables, sentencesIn } = evidence;
  const { sections, home, alone, notification } = where;
  const enveloped =
    half === "params" && new Map(writtenFields(envelope?.schema, types.definitions)).get("params");
  const explicit =
    rows.find((row) => row[half])?.[half] ??
    shown.find(({ message }) => message?.half === half && message.schema)?.message?.schema ??
    labelledType(home.flatMap(sentencesIn), half, types);
  if (enveloped) return { schema: enveloped, origin: "declared" };
  if (explicit?.$ref) return { schema: explicit, origin: "declared" };

  const all = shown.flatMap(({ message, section, at }): Sample[] =>
    message?.half === half &&
    message.body &&
    (textAt(message.body, "resultType") ?? "complete") === "complete"
      ? [{ sketch: message.body, section, at }]
      : [],
  );
  // Pseudo-code is the definition, and samples beside it only illustrate it.
  const typed = all.filter(({ sketch }) => hasTypes(sketch));
  const samples = typed.length > 0 ? typed : all;
  const words = wordsOf(withoutMarker(method));
  const name =
    namedTypes(found, types)[half] ??
    (half === "params" && envelope
      ? undefined
      : likeliestType({ half, words, sections, samples, alone }, types)?.name) ??
    (samples.length === 0 && !envelope ? typeUnderTitle(home, half, notification, types) : undefined);
  if (name) return { schema: unwrapped(name, half, types), origin: "declared" };
  if (explicit) return { schema: explicit, origin: "declared" };

  const inferred = halfSchema(undefined, samples, types);
  const tabled = tables.take(
    { method, half, sections: samples.length > 0 ? sections : home, samples, alone: home.length > 0 },
    inferred,
  );
  const schema = withPaging(
    tabled ?? inferred,
    half,
    home.flatMap(sentencesIn).flatMap(({ spans }) => spans),
  );
  const kept = coreRequired(`${half}:${method}`).filter(
    (key) =>
      key !== "_meta" &&
      key !== "resultType" &&
      samples.length > 0 &&
      samples.every(({ sketch }) => sketch.members?.has(key)),
  );
  const required = distinct([...(schema.required ?? []), ...kept]);
  return {
    schema: schema.properties && required.length > 0 ? { ...schema, required } : schema,
    origin: tabled || typed.length > 0 ? "declared" : samples.length > 0 ? "example" : undefined,
  };
}
