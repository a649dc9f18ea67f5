import type { Facts } from "../model/facts.js";
import type { Definitions } from "../schema/schema.js";
import { reachedNames } from "../schema/walk.js";
import { coreDefinitions } from "../spec/core-schema.js";
import { uniqueIds } from "../unique-names.js";
import { areas, bothSides, type Change, type Pair, severities } from "./change.js";
import { Comparer } from "./compare/comparer.js";
import { contextOf } from "./context.js";
import { diffLinked, isModel, upstreamOf } from "./linked.js";
import { diffOperations } from "./operations.js";
import { diffProse } from "./prose/index.js";
import { findRenames, withRenames } from "./renames.js";
import { diffSlots } from "./slots.js";
import { diffTypes } from "./types.js";

/** The types of each version, and for both all the types of MCP that either reaches. */
function definitionsOf(facts: Pair<Facts>): Pair<Definitions> {
  const schemas = [facts.old, facts.new].flatMap(({ types, slots, operations }) => [
    ...[...types, ...slots].map((fact) => fact.schema),
    ...operations.flatMap(({ params, result = {} }) => [params, result]),
  ]);
  const core = coreDefinitions();
  const reached = [...reachedNames(schemas, core)].flatMap((name) => {
    const schema = core.get(name);
    return schema ? [[name, schema] as const] : [];
  });
  return bothSides(
    (side) => new Map([...reached, ...facts[side].types.map((t) => [t.name, t.schema] as const)]),
  );
}

function diffWire(given: Pair<Facts>): Change[] {
  const renames = findRenames(given);
  const facts = { old: withRenames(given.old, renames), new: given.new };
  const context = contextOf(facts, new Comparer(definitionsOf(facts)));
  return [...diffTypes(context, renames), ...diffOperations(context), ...diffSlots(context)];
}

/** Two findings that read alike still need an id each. */
function withUniqueIds(changes: readonly Change[]): Change[] {
  const ids = uniqueIds();
  return changes.map((change) => ({ ...change, id: ids.claim(change.id) }));
}

/**
 * Every change from one version of a spec to another, worst first. Two models are compared whole. A
 * model against an extract is compared by what its upstream document says, since an extract has no more.
 */
export function diffSpecs(old: Facts, next: Facts): Change[] {
  const upstream = { old: upstreamOf(old), new: upstreamOf(next) };
  const models = isModel(old) && isModel(next) ? { old, new: next } : undefined;
  const wire = diffWire(models ?? upstream);
  const changes = [
    ...wire,
    ...(models ? diffLinked(models) : []),
    ...diffProse(
      upstream.old,
      upstream.new,
      wire.flatMap(({ names }) => names ?? []),
    ),
  ];
  const rank = (change: Change) =>
    severities.indexOf(change.severity) * areas.length + areas.indexOf(change.area);
  return withUniqueIds(changes).sort((a, b) => rank(a) - rank(b));
}
