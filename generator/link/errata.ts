import { isDeepStrictEqual } from "node:util";
import { readTypeExpression } from "../declarations/index.js";
import { familyOf, own, type Schema } from "../schema/schema.js";
import { mapDeep } from "../schema/walk.js";
import type { Directives } from "./directives.js";
import type { Linking } from "./linking.js";
import { changeTarget } from "./targets.js";
import type { TypeTable } from "./type-table.js";

const structure = new Set([
  "$ref",
  "const",
  "enum",
  "anyOf",
  "allOf",
  "properties",
  "items",
  "additionalProperties",
]);

/** What TypeScript alone says of a type, without what its comments add. */
const skeletonOf = (schema: Schema): Schema =>
  mapDeep(schema, (node) => ({
    ...Object.fromEntries(
      Object.entries(node).filter(([keyword, value]) => value !== undefined && structure.has(keyword)),
    ),
    type: familyOf(node.type),
    required: node.required?.toSorted(),
  }));

const same = (a: Schema, b: Schema) => isDeepStrictEqual(skeletonOf(a), skeletonOf(b));

const listsFields = (text = "") => /^\s*(?:[\w$]+|"[^"]*")\??:/.test(text);

/** The fields of `node` that have these keys, as an object type. */
function picked(node: Schema, keys: readonly string[]): Schema {
  const fields = keys.flatMap((key) =>
    own(node.properties, key) === undefined ? [] : [[key, own(node.properties, key)]],
  );
  const required = node.required?.filter((key) => keys.includes(key)) ?? [];
  return {
    type: "object",
    ...(fields.length > 0 && { properties: Object.fromEntries(fields) }),
    ...(required.length > 0 && { required }),
  };
}

/** `node` with the fields of `now` in place of those with `keys`. A field keeps its place and its description. */
function withFields(node: Schema, keys: readonly string[], now: Schema): Schema {
  const fields = Object.entries({ ...node.properties, ...now.properties }).flatMap(([key, field]) => {
    if (keys.includes(key) && own(now.properties, key) === undefined) return [];
    const { description } = own(node.properties, key) || {};
    return [[key, field && description ? { description, ...field } : field] as const];
  });
  const required = [...(node.required ?? []).filter((key) => !keys.includes(key)), ...(now.required ?? [])];
  const { required: _, ...rest } = node;
  return { ...rest, properties: Object.fromEntries(fields), ...(required.length > 0 && { required }) };
}

function correct(
  { erratum: target, was, now, at }: Directives["erratum"],
  table: TypeTable,
  { reporter }: Linking,
) {
  const ofFields = listsFields(was ?? now);
  const [before, after] = [was, now].map((text = "") =>
    readTypeExpression(ofFields ? `{ ${text} }` : text, at, reporter, table.definitions),
  );
  if (!before || !after) {
    reporter.report("bad-directive", at, {
      problem: '"was" and "now" are both types, or lists of fields such as "id?: string"',
    });
    return undefined;
  }
  const keys = Object.keys({ ...before.properties, ...after.properties });
  return changeTarget({ target, at }, table, reporter, (node) => {
    const present = ofFields ? picked(node, keys) : node;
    if (!same(present, before) || same(before, after)) {
      const problem = same(present, after)
        ? "the spec already says what it corrects it to"
        : "the spec no longer says what it corrects";
      reporter.report("stale-erratum", at, { target, problem });
      return node;
    }
    return ofFields ? withFields(node, keys, after) : { ...after, description: node.description };
  });
}

/** Corrects declarations. Each erratum quotes what it replaces, so that it fails once the spec has changed there. */
export function applyErrata(table: TypeTable, linking: Linking): void {
  for (const directive of linking.supplements.directives.erratum) {
    const type = correct(directive, table, linking);
    if (type) type.errata = [...(type.errata ?? []), { target: directive.erratum, reason: directive.reason }];
  }
}
