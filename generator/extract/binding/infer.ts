import { distinct, groupBy } from "../../collections.js";
import { accepts } from "../../schema/accepts.js";
import { isJsonObject, type Json, jsonTypeOf, refTo, type Schema } from "../../schema/schema.js";
import type { DeclaredTypes } from "./declared-types.js";
import { isVendorKeyword } from "./wire.js";

/** A value from an example, and the section that shows it. */
export interface Sample {
  value: Json;
  section: string;
}

export function unionOf(arms: readonly Schema[]): Schema {
  const [first = {}, ...rest] = arms;
  return rest.length > 0 ? { anyOf: [...arms] } : first;
}

const contentBlock = refTo("MCP.ContentBlock");

/** A JSON Schema inside an example has the author's own field names, which are no part of the shape. */
const isEmbeddedSchema = (value: Json) =>
  isJsonObject(value) && value.type === "object" && "properties" in value;

function inferObject(samples: readonly Sample[], types: DeclaredTypes): Schema {
  const members = samples.flatMap(({ value, section }) =>
    isJsonObject(value) && !isEmbeddedSchema(value)
      ? Object.entries(value).map(([key, member]) => ({ key, value: member, section }))
      : [],
  );
  // Vendor keys are slots of their own.
  const byKey = groupBy(
    members.filter(({ key }) => key !== "_meta" && !isVendorKeyword(key)),
    ({ key }) => key,
  );
  if (byKey.size === 0) return { type: "object" };
  const properties = [...byKey].map(([key, values]) => [key, inferSchema(values, types)] as const);
  return { type: "object", properties: Object.fromEntries(properties) };
}

function inferArray(samples: readonly Sample[], types: DeclaredTypes): Schema {
  const items = samples.flatMap(({ value, section }) =>
    Array.isArray(value) ? value.map((item) => ({ value: item, section })) : [],
  );
  if (items.length === 0) return { type: "array" };
  const blocks = items.every(({ value }) => accepts(contentBlock, value, types.definitions));
  return { type: "array", items: blocks ? contentBlock : inferSchema(items, types) };
}

/** The shape that the samples share, with nothing required. An object that fits a type declared beside it is that type. */
export function inferSchema(samples: readonly Sample[], types: DeclaredTypes): Schema {
  // A `null` says that the value may be missing, and nothing of what it is otherwise.
  if (samples.every(({ value }) => value === null)) return {};
  const fitted = samples.map(({ value, section }) =>
    isJsonObject(value) ? types.freeIn(section).find((type) => types.fits(type, value))?.name : undefined,
  );
  const rest = samples.filter((_, index) => !fitted[index]);
  const inferred = [...groupBy(rest, ({ value }) => jsonTypeOf(value))].map(([type, alike]): Schema => {
    if (type === "object") return inferObject(alike, types);
    return type === "array" ? inferArray(alike, types) : { type };
  });
  return unionOf([...distinct(fitted.flatMap((name) => name ?? [])).map(refTo), ...inferred]);
}
