import { hash } from "node:crypto";
import { oncePer } from "../../collections.js";
import type { Schema } from "../../schema/schema.js";
import { mapChildren } from "../../schema/walk.js";

const unordered = new Set(["anyOf", "allOf", "enum", "required"]);

/** JSON with the keys of every object in order. */
export const canonicalJson = (value: unknown): string =>
  JSON.stringify(value, (_, inner: unknown) =>
    typeof inner === "object" && inner !== null && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );

/** Equal for schemas that differ only in order and documentation. References count by name. */
export const fingerprint = oncePer((schema: Schema): string => {
  const flat = mapChildren(schema, (child) => ({ $ref: fingerprint(child) }));
  const entries = Object.entries({ ...flat, description: undefined, "x-expected": undefined }).map(
    ([key, value]) => [
      key,
      unordered.has(key) && Array.isArray(value) ? value.map(canonicalJson).sort() : value,
    ],
  );
  return hash("sha1", canonicalJson(Object.fromEntries(entries)), "base64");
});
