import type { Facts } from "../model/facts.js";
import type { Definitions } from "../schema/schema.js";
import { reachedNames } from "../schema/walk.js";
import { coreDefinitions } from "../spec/core-schema.js";
import { uniqueIds } from "../unique-names.js";
import { diffErrors, diffResultTypes } from "./answers.js";
import { areas, bothSides, type Change, type Pair, severities } from "./change.js";
import { Comparer } from "./compare/comparer.js";
import { contextOf } from "./context.js";
import { diffIdentifier } from "./identifier.js";
import { diffLinked, isModel, upstreamOf } from "./linked.js";
import { diffOperations } from "./operations.js";
import { diffProse } from "./prose/index.js";
import { findRenames, withRenames } from "./renames.js";
import { diffSlots } from "./slots.js";
import { diffTypes } from "./types.js";
import { diffUnread, withoutUnread } from "./unread.js";

/** The types of each version, and for both all the types of MCP that either reaches. */
function definitionsOf(facts: Pair<Facts>): Pair<Definitions> {
  const schemas = [facts.old, facts.new].flatMap(
    ({ types, slots, operations, errors = [], resultTypes = [] }) => [
      ...[...types, ...slots, ...resultTypes].map((fact) => fact.schema),
      ...errors.map(({ data = {} }) => data),
      ...operations.flatMap(({ params, result = {} }) => [params, result]),
    ],
  );
  const core = coreDefinitions();
  const reached = [...reachedNames(schemas, core)].flatMap((name) => {
    const schema = core.get(name);
    return schema ? [[name, schema] as const] : [];
  });
  return bothSides(
    (side) => new Map([...reached, ...facts[side].types.map((t) => [t.name, t.schema] as const)]),
  );
}

function diffWire(whole: Pair<Facts>): Change[] {
  const given = withoutUnread(whole);
  const renames = findRenames(given);
  const facts = { old: withRenames(given.old, renames), new: given.new };
  const context = contextOf(facts, new Comparer(definitionsOf(facts)));
  const slots = diffSlots(context);
  return [
    ...diffTypes(context, renames),
    ...diffUnread(context),
    ...diffOperations(context),
    ...diffResultTypes(context),
    ...diffIdentifier(facts, slots),
    ...slots,
    ...diffErrors(context),
  ];
}

/** Marks the sentences of each section that the old version lacks and that holds nothing else but new ones. */
function withNewSections(changes: readonly Change[], old: Facts): Change[] {
  const known = new Set([
    ...old.sections.map(({ title }) => title),
    ...changes.flatMap(({ kind, section }) => (kind === "added" ? [] : [section])),
  ]);
  // Namesakes are told apart as "Parent › Title".
  const isNew = (section: string) => !known.has(section) && !known.has(section.split(" › ").at(-1));
  return changes.map((change) =>
    change.area !== "support" && change.section && isNew(change.section)
      ? { ...change, inNewSection: true }
      : change,
  );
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
    ...withNewSections(
      diffProse(
        upstream.old,
        upstream.new,
        wire.flatMap(({ names }) => names ?? []),
      ),
      old,
    ),
  ];
  const rank = (change: Change) =>
    severities.indexOf(change.severity) * areas.length + areas.indexOf(change.area);
  return withUniqueIds(changes).sort((a, b) => rank(a) - rank(b));
}
