/** To the checker a constrained string is any string, so a computed type gets its constraints back from their origins. */
import { Node } from "ts-morph";
import { familyOf, literalsOf, refName, type Schema } from "../schema/schema.js";
import { annotate } from "./annotate.js";
import { commentOn } from "./comments.js";
import { itemsOf, type KeyPath, OriginFinder } from "./origins.js";
import type { Reading } from "./reading.js";
import { annotationsOf, constraintsOf, leavesOf, type Lookup } from "./shapes.js";

/** The fields that were read from their own declarations, constraints and all. */
export const readAsWritten = new WeakSet<Schema>();

const kindOf = (leaf: Schema) =>
  !literalsOf(leaf) && leaf.type && /^(?:string|number|integer|array)$/.test(leaf.type)
    ? familyOf(leaf.type)
    : undefined;

/** The strings, numbers or lists among `origins`, by their constraints. An item may come from any of their lists too. */
function choicesOf(
  origins: readonly Schema[],
  kind: string,
  lookup: Lookup,
  isItem = false,
): Map<string, Schema> {
  const choices = new Map<string, Schema>();
  const pending = new Set(origins);
  for (const origin of pending) {
    const leaves = leavesOf(origin, lookup, ["allOf"]);
    if (leaves.every((leaf) => kindOf(leaf) === kind)) {
      const constraints = leaves.map(constraintsOf).filter((it) => Object.keys(it).length > 0);
      choices.set(JSON.stringify(constraints), origin);
    }
    for (const inner of leaves.flatMap((leaf) => leaf.anyOf ?? (isItem ? itemsOf(leaf) : [])))
      pending.add(inner);
  }
  return choices;
}

/** A comment on the field or alias settles a doubt, by stating a constraint or with `@literal`. */
function isSettled(node: Node, schema: Schema, lookup: Lookup): boolean {
  const holder = node.getFirstAncestor(
    (it) => Node.isPropertySignature(it) || Node.isTypeAliasDeclaration(it),
  );
  const comment = holder ? commentOn(holder) : "";
  const { description: _, ...stated } = annotate(schema, comment, lookup, () => {});
  return comment.includes("@literal") || JSON.stringify(stated) !== JSON.stringify(schema);
}

/** `computed`, the type at `node`, with each constraint that has only one origin. Any other is reported. */
export function restoreConstraints(computed: Schema, node: Node, reading: Reading): Schema {
  const { scope } = reading;
  const finder = new OriginFinder(node, scope);
  const doubts = new Set<string>();
  const visited = new Set<Schema>();

  function restoreLeaf(leaf: Schema, kind: string, path: KeyPath, isShared: boolean, isItem = false): Schema {
    const choices = choicesOf(finder.at(path), kind, scope.lookup, isItem);
    const present = constraintsOf(leaf);
    const isPlain = Object.keys(present).length === 0;
    const [only, other] = choices.values();
    if (!only || (!other && choices.has("[]")) || (!isPlain && choices.has(JSON.stringify([present]))))
      return leaf;
    const parts = leavesOf(only, scope.lookup, ["allOf"]);
    if (other || isShared || (leaf.pattern && !parts.some(({ pattern }) => pattern === leaf.pattern))) {
      doubts.add([reading.type, ...reading.path, ...path.map((key) => key ?? "*")].join("."));
      return leaf;
    }
    if (kind === "array") return parts.reduce((list, part) => ({ ...list, ...constraintsOf(part) }), leaf);
    return { ...only, ...annotationsOf(leaf) };
  }

  /** A mapped type may have put another string or number in the place of the one that was written. */
  function reconsider(written: Schema, path: KeyPath, isShared: boolean): Schema {
    for (const kind of ["string", "number"] as const) {
      const [own] = choicesOf([written], kind, scope.lookup);
      if (own?.[1] !== written) continue;
      const choices = choicesOf(finder.at(path), kind, scope.lookup);
      if (choices.size > 0 && !choices.has(own[0])) return restoreLeaf({ type: kind }, kind, path, isShared);
    }
    return written;
  }

  /** A type that contains itself is shared by its uses, so it can only be checked. */
  function restore(schema: Schema, path: KeyPath, isShared: boolean, isItem = false): Schema {
    if (readAsWritten.has(schema)) return reconsider(schema, path, isShared);
    const shared = schema.$ref && scope.instances.schemaOf(refName(schema.$ref));
    if (shared && !visited.has(shared)) {
      visited.add(shared);
      restore(shared, path, true, isItem);
    }
    const here = (part: Schema) => restore(part, path, isShared, isItem);
    const asItem = (item: Schema) => restore(item, path, isShared, true);
    const under = (key: string | undefined, field: Schema) => restore(field, [...path, key], isShared);
    const { anyOf, allOf, items, prefixItems, properties, additionalProperties } = schema;
    const kind = prefixItems ? undefined : kindOf(schema);
    return {
      ...(kind ? restoreLeaf(schema, kind, path, isShared, isItem) : schema),
      ...(anyOf && { anyOf: anyOf.map(here) }),
      ...(allOf && { allOf: allOf.map(here) }),
      ...(items && { items: asItem(items) }),
      ...(prefixItems && { prefixItems: prefixItems.map(asItem) }),
      ...(properties && {
        properties: Object.fromEntries(
          Object.entries(properties).map(([key, it]) => [key, it && under(key, it)]),
        ),
      }),
      ...(additionalProperties && { additionalProperties: under(undefined, additionalProperties) }),
    };
  }

  const restored = restore(computed, [], false);
  if (doubts.size > 0 && !isSettled(node, restored, scope.lookup))
    scope.warn("lost-constraint", node, { places: [...doubts].join(", ") });
  return restored;
}
