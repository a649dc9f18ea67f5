import type { Position } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { refName, type Schema } from "../schema/schema.js";
import { directReferences } from "../schema/walk.js";
import { maxDepth, tooDeep } from "./limits.js";
import { leavesOf } from "./shapes.js";

/** The types that were read, by name. Those that prove unsound are deleted. */
type Candidates = Map<string, { schema: Schema; at: Position }>;

/** The names that a validator would follow without stepping into the value. */
const standsFor = (schema: Schema): string[] =>
  leavesOf(schema, () => undefined).flatMap(({ $ref }) => ($ref ? [refName($ref)] : []));

/** Drops each type that stands for itself, or for a chain of aliases too long to follow. */
export function dropCycles(types: Candidates, reporter: Reporter): void {
  const heights = new Map<string, number>();
  const path = new Set<string>();
  const heightOf = (name: string): number => {
    const type = types.get(name);
    const known = heights.get(name);
    if (!type || known !== undefined) return known ?? 0;
    if (path.has(name)) reporter.report("circular-type", type.at, { name });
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
      reporter.report("type-too-large", type.at, { excess: tooDeep });
    }
    types.delete(name);
    return 0;
  };
  for (const name of types.keys()) heightOf(name);
}

/** Drops each type that reaches one that isn't there, so that every reference left resolves. */
export function dropDependents(
  types: Candidates,
  isExternal: (name: string) => boolean,
  reporter: Reporter,
): void {
  const users = new Map<string, Set<string>>();
  for (const [name, { schema }] of types) {
    for (const needed of directReferences(schema))
      users.set(needed, (users.get(needed) ?? new Set()).add(name));
  }
  const gone = [...users.keys()].filter((name) => !types.has(name) && !isExternal(name));
  // After an error nothing is generated, and these warnings would only bury it.
  const quiet = reporter.failed;
  for (const needed of gone) {
    for (const name of users.get(needed) ?? []) {
      const type = types.get(name);
      if (!type) continue;
      if (!quiet) reporter.report("dependent-type", type.at, { name, needed });
      types.delete(name);
      gone.push(name);
    }
  }
}
