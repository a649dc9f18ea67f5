import { isDeepStrictEqual } from "node:util";
import { distinct } from "../collections.js";
import { alongside } from "../declarations/constrain.js";
import { unionOf } from "../extract/binding/infer.js";
import { type ModelSlot, type ModelType, typeName } from "../model/model.js";
import { familyOf, type JsonType, own, type Schema } from "../schema/schema.js";
import { shapesOf } from "../schema/shapes.js";
import { directReferences, nodesOf, reachedNames } from "../schema/walk.js";
import { coreDefinitions } from "../spec/core-schema.js";
import type { Directives } from "./directives.js";
import type { Linking } from "./linking.js";
import { changeIfThere, changeTarget } from "./targets.js";
import type { TypeTable } from "./type-table.js";

const keywordTypes: [RegExp, JsonType][] = [
  [/Length$|^pattern$|^format$/, "string"],
  [/Items$/, "array"],
  [/imum$|^multipleOf$|^type$/, "number"],
  [/^(?:minProperties|required|x-within)$/, "object"],
];

/** The JSON types that values of `node` have. Undefined stands for any. */
function typesOf(node: Schema, table: TypeTable): (JsonType | undefined)[] {
  const definitions = new Map([...coreDefinitions(), ...table.definitions]);
  const types = shapesOf([node], definitions).map((shape) => shape.find((part) => part.type)?.type);
  return distinct(types.map(familyOf));
}

function tightened(
  node: Schema,
  { refine, with: added, restsOn, at }: Directives["refine"],
  table: TypeTable,
  { reporter }: Linking,
): Schema {
  const [type, another] = keywordTypes.flatMap(([keywords, each]) =>
    Object.keys(added).some((keyword) => keywords.test(keyword)) ? [each] : [],
  );
  if (another) {
    reporter.report("bad-directive", at, {
      problem: `"with" mixes keywords of the types ${type} and ${another}`,
    });
    return node;
  }
  if (!type) return { ...node, ...added };
  const types = typesOf(node, table);
  if (!types.includes(type) && !types.includes(undefined)) {
    reporter.report("supplement-contradicts", at, { problem: `\`${refine}\` is no ${type}` });
    return node;
  }
  if (node.allOf || node.$ref || node.anyOf) {
    const others = types.flatMap((other) => (other && other !== type ? [{ type: other }] : []));
    return alongside(node, unionOf([{ type, ...added }, ...others]));
  }
  const stated: Record<string, unknown> = { ...node };
  for (const [keyword, value] of Object.entries(added)) {
    if (stated[keyword] === undefined || keyword === "x-within" || keyword === "required") continue;
    if (keyword === "type" && stated.type === "number") continue;
    const what = `\`${keyword}\` of \`${refine}\``;
    if (!isDeepStrictEqual(stated[keyword], value))
      reporter.report("supplement-contradicts", at, {
        problem: `${what} is ${JSON.stringify(stated[keyword])}`,
      });
    // A cited directive may repeat its sentence, so that the constraint outlives the wording.
    else if (!restsOn) reporter.report("supplement-restates", at, { what });
  }
  const merged: Schema = { type, ...node, ...added };
  if (added.required) merged.required = [...new Set([...(node.required ?? []), ...added.required])];
  if (added["x-within"]) merged["x-within"] = [...(node["x-within"] ?? []), ...added["x-within"]];
  return merged;
}

/** In each part that has one of `keys`, forbids the others. */
function exclusive(node: Schema, keys: readonly string[], met: Set<string>): Schema {
  if (node.anyOf) return { ...node, anyOf: node.anyOf.map((arm) => exclusive(arm, keys, met)) };
  if (node.allOf) return { ...node, allOf: node.allOf.map((part) => exclusive(part, keys, met)) };
  const [present, ...also] = keys.filter((key) => own(node.properties, key));
  if (present === undefined || also.length > 0) return node;
  met.add(present);
  const forbidden = keys.filter((key) => key !== present).map((key) => [key, false] as const);
  return { ...node, properties: { ...node.properties, ...Object.fromEntries(forbidden) } };
}

function note(type: ModelType | undefined, target: string, keywords: string[]): void {
  if (type) type.refinements = [...(type.refinements ?? []), { target, keywords }];
}

/** Adds the slots of a carrier that MCP has no type for to the type that a supplement wrote for it. */
function carrySlots(
  { carrier, type: target, at }: Directives["carrier"],
  slots: readonly ModelSlot[],
  table: TypeTable,
  linking: Linking,
) {
  changeTarget({ target, at }, table, linking.reporter, (node) => {
    const { definitions } = table;
    const names = reachedNames([node], definitions);
    const reached = [node, ...[...names].map((name) => definitions.get(name) ?? {})];
    const declared = new Set(
      reached.flatMap(nodesOf).flatMap(({ properties }) => Object.keys(properties ?? {})),
    );
    const carried = slots.filter((slot) => slot.carrier === carrier && slot.path.length === 1);
    // Where the type declares the key itself, it doesn't follow a key that gains an alternative.
    for (const { key, schema } of carried.filter(
      (slot) => declared.has(slot.key) && !names.has(typeName(slot.schema)),
    )) {
      const arms = (definitions.get(typeName(schema))?.anyOf ?? []).flatMap(directReferences);
      for (const name of arms.filter((arm) => !names.has(arm)))
        linking.reporter.report("variant-not-carried", at, { name, key, target });
    }
    const missing = carried.filter(({ key }) => !declared.has(key));
    if (missing.length === 0) return node;
    const properties = Object.fromEntries(missing.map(({ key, schema }) => [key, schema]));
    return alongside(node, { type: "object", properties });
  });
}

/** Applies what supplements say about the inside of types: names, constraints and docs. */
export function refineTypes(table: TypeTable, slots: readonly ModelSlot[], linking: Linking): void {
  const { supplements, citations, reporter } = linking;
  const { directives, rows } = supplements;
  for (const { shape: target, name, at } of directives.shape) {
    if (!table.names.claim(name, at)) continue;
    changeTarget({ target, at }, table, reporter, (node, type) => table.add(name, node, type));
  }
  for (const directive of directives.refine) {
    const { refine: target, at } = directive;
    const change = (node: Schema) => tightened(node, directive, table, linking);
    // When a field goes with the sentence about it, the warning about the citation says it all.
    const isOrphaned = directive.restsOn !== undefined && citations.follow(directive.restsOn).length === 0;
    const type = isOrphaned
      ? changeIfThere(target, table, change)
      : changeTarget({ target, at }, table, reporter, change);
    note(
      type,
      target,
      Object.keys(directive.with).filter((keyword) => keyword !== "x-expected"),
    );
  }
  for (const { exclusive: target, keys, at } of directives.exclusive) {
    const met = new Set<string>();
    const type = changeTarget({ target, at }, table, reporter, (node) => exclusive(node, keys, met));
    const lost = keys.find((key) => !met.has(key));
    if (type && lost)
      reporter.report("target-gone", at, { kind: "alternative", target: `${target}.${lost}` });
    note(type, target, ["exclusive"]);
  }
  for (const { sent: target, from, to, at } of directives.sent) {
    const type = table.types.get(target);
    if (type) type.directions = to.map((receiver) => [from, receiver]);
    else reporter.report("target-gone", at, { kind: "type", target });
  }
  for (const directive of directives.carrier) carrySlots(directive, slots, table, linking);
  for (const { name: target, cells, at } of rows.target) {
    if (!changeIfThere(target, table, (node) => ({ ...node, description: cells.get("doc") })))
      reporter.report("doc-unused", at, { target });
  }
}
