import { distinct, groupBy } from "../../collections.js";
import type { Position } from "../../diagnostics/diagnostic.js";
import { accepts } from "../../schema/accepts.js";
import { jsonTypeOf, refTo, type Schema } from "../../schema/schema.js";
import type { DeclaredTypes } from "./declared-types.js";
import { hasTypes } from "./example-blocks.js";
import { type Sketch, textAt } from "./loose-json.js";
import { typeInCode } from "./type-phrases.js";
import { isVendorKeyword } from "./wire.js";

/** A value from an example, and where it is shown. */
export interface Sample {
  sketch: Sketch;
  section: string;
  at?: Position;
}

export function unionOf(arms: readonly Schema[]): Schema {
  const [first = {}, ...rest] = new Map(arms.map((arm) => [JSON.stringify(arm), arm])).values();
  return rest.length > 0 ? { anyOf: [first, ...rest] } : first;
}

const contentBlock = refTo("MCP.ContentBlock");

/** A JSON Schema inside an example has the author's own field names, which are no part of the shape. */
export const isEmbeddedSchema = (sketch: Sketch) =>
  textAt(sketch, "type") === "object" && sketch.members?.has("properties");

function inferObject(samples: readonly Sample[], types: DeclaredTypes): Schema {
  const members = samples.flatMap((sample) =>
    isEmbeddedSchema(sample.sketch)
      ? []
      : [...(sample.sketch.members ?? [])].map(([key, sketch]) => ({ ...sample, key, sketch })),
  );
  // Keys are slots of their own.
  const byKey = groupBy(
    members.filter(({ key }) => key !== "_meta" && !isVendorKeyword(key)),
    ({ key }) => key,
  );
  if (byKey.size === 0) return { type: "object" };
  const properties = [...byKey].map(([key, values]) => [key, inferSchema(values, types)] as const);
  // A sample shows what may be there. Only pseudo-code says what must be.
  const required = [...byKey]
    .filter(
      ([, values]) => values.length === samples.length && values.every(({ sketch }) => !sketch.optional),
    )
    .filter(() => samples.some(({ sketch }) => hasTypes(sketch)))
    .map(([key]) => key);
  return {
    type: "object",
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
  };
}

function inferArray(samples: readonly Sample[], types: DeclaredTypes): Schema {
  const items = samples.flatMap((sample) =>
    (sample.sketch.items ?? []).map((sketch) => ({ ...sample, sketch })),
  );
  if (items.length === 0) return { type: "array" };
  const blocks = items.every(({ sketch }) => accepts(contentBlock, sketch.value ?? null, types.definitions));
  return { type: "array", items: blocks ? contentBlock : inferSchema(items, types) };
}

/** The shape that the samples share. An object that fits a type declared beside it is that type. */
export function inferSchema(all: readonly Sample[], types: DeclaredTypes): Schema {
  const { definitions } = types;
  const coded = all.flatMap(
    ({ sketch: { code }, at }) => (code && typeInCode(code, { at, definitions })) || [],
  );
  if (coded.length > 0) return unionOf(coded);
  const samples = all.flatMap((sample) => (sample.sketch.value === undefined ? [] : [sample]));
  // A `null` says that the value may be missing, and nothing of what it is otherwise.
  if (samples.every(({ sketch }) => sketch.value === null)) return {};
  const fitted = samples.map(({ sketch, section }) =>
    sketch.members ? types.freeIn(section).find((type) => types.fits(type, sketch))?.name : undefined,
  );
  const rest = samples.filter((_, index) => !fitted[index]);
  const inferred = [...groupBy(rest, ({ sketch }) => jsonTypeOf(sketch.value ?? null))].map(
    ([type, alike]): Schema => {
      if (type === "object") return inferObject(alike, types);
      return type === "array" ? inferArray(alike, types) : { type };
    },
  );
  return unionOf([...distinct(fitted.flatMap((name) => name ?? [])).map(refTo), ...inferred]);
}
