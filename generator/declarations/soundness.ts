import { groupBy } from "../collections.js";
import type { Position } from "../diagnostics/diagnostic.js";
import type { CodeBlock } from "../markdown/document.js";
import { refName, type Schema } from "../schema/schema.js";
import { childrenOf, directReferences, mapChildren } from "../schema/walk.js";
import { maxDepth, tooDeep } from "./limits.js";
import { leavesOf } from "./shapes.js";
import { outcomeAt, type UnreadParts } from "./unread.js";

/** The types that were read, by name. Those that prove unsound are deleted. */
type Candidates = Map<string, { schema: Schema; block: CodeBlock; at: Position }>;

/** The names that a validator would follow without stepping into the value. */
const standsFor = (schema: Schema): string[] =>
  leavesOf(schema, () => undefined).flatMap(({ $ref }) => ($ref ? [refName($ref)] : []));

/** Drops each type that stands for itself, or for a chain of aliases too long to follow. */
export function dropCycles(types: Candidates, unread: UnreadParts): void {
  const heights = new Map<string, number>();
  const path = new Set<string>();
  const heightOf = (name: string): number => {
    const type = types.get(name);
    const known = heights.get(name);
    if (!type || known !== undefined) return known ?? 0;
    if (path.has(name))
      unread.add(
        { type: name, path: [], block: type.block },
        JSON.stringify(type.schema),
        "circular-type",
        type.at,
        { name },
      );
    else {
      path.add(name);
      const targets = standsFor(type.schema);
      const height =
        path.size > maxDepth ? path.size : targets.reduce((max, it) => Math.max(max, heightOf(it)), 0);
      path.delete(name);
      if (height <= maxDepth) {
        heights.set(name, height + 1);
        return height + 1;
      }
      unread.reporter.report("type-too-large", type.at, { excess: tooDeep });
    }
    types.delete(name);
    return 0;
  };
  for (const name of types.keys()) heightOf(name);
}

/** The names in `schema` that stand outside all of its fields. */
function outerReferences(schema: Schema): string[] {
  const { $ref, properties: _, ...outer } = schema;
  return $ref ? [refName($ref)] : childrenOf(outer).flatMap(outerReferences);
}

/** Frees each field, or else drops each type, that needs a type which isn't there. Every reference left resolves. */
export function dropDependents(
  types: Candidates,
  isExternal: (name: string) => boolean,
  unread: UnreadParts,
): void {
  const isGone = (name: string) => !types.has(name) && !isExternal(name);
  // After an error nothing is generated, and these warnings would only bury it.
  const quiet = unread.reporter.failed;
  const report = (name: string, path: string[], schema: Schema, needed: string) => {
    const type = types.get(name);
    if (!type || quiet) return;
    const place = { type: name, path, block: type.block };
    const values = { outcome: outcomeAt(place), cause: `it needs ${needed}, which could not be read` };
    unread.add(place, JSON.stringify(schema), "dependent-type", type.at, values);
  };

  const uses = [...types].flatMap(([name, { schema }]) =>
    outerReferences(schema).map((needed) => ({ name, schema, needed })),
  );
  const users = groupBy(uses, ({ needed }) => needed);
  const gone = [...users.keys()].filter(isGone);
  for (const needed of gone) {
    for (const { name, schema } of users.get(needed) ?? []) {
      report(name, [], schema, needed);
      if (types.delete(name)) gone.push(name);
    }
  }

  function pruned(name: string, path: string[], schema: Schema): Schema {
    const { properties, ...outer } = schema;
    const fields = Object.entries(properties ?? {}).map(([key, field]) => {
      const needed = field && outerReferences(field).find(isGone);
      if (!field || !needed) return [key, field && pruned(name, [...path, key], field)];
      report(name, [...path, key], field, needed);
      return [key, field.description ? { description: field.description } : {}];
    });
    return {
      ...schema,
      ...mapChildren(outer, (child) => pruned(name, path, child)),
      ...(properties && { properties: Object.fromEntries(fields) }),
    };
  }
  for (const [name, type] of types) {
    if (directReferences(type.schema).some(isGone)) type.schema = pruned(name, [], type.schema);
  }
}
