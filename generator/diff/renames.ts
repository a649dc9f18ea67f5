import type { Facts } from "../model/facts.js";
import { own, refName, refTo, type Schema } from "../schema/schema.js";
import { renameReferences } from "../schema/walk.js";
import { bothSides, type Pair } from "./change.js";
import { fingerprint } from "./compare/fingerprint.js";
import { match } from "./matching.js";

/**
 * The new name of each renamed type, by its old name. A type that is gone and one that is new are the
 * same if they have the same shape or stand at the same place.
 */
export function findRenames(facts: Pair<Facts>): Map<string, string> {
  const types = match(
    bothSides((side) => facts[side].types),
    (type) => type.name,
  );
  const lone = bothSides((side) => new Map(types.rest[side].map((type) => [type.name, type.schema])));
  const renames = new Map<string, string>();
  if (lone.old.size === 0 || lone.new.size === 0) return renames;
  const unmatched = bothSides((side) => new Set(lone[side].keys()));

  const places: Pair<Schema | false | undefined>[] = [];
  const rename = (names: Pair<string>) => {
    if (!unmatched.old.has(names.old) || !unmatched.new.has(names.new)) return;
    unmatched.old.delete(names.old);
    unmatched.new.delete(names.new);
    renames.set(names.old, names.new);
    places.push(bothSides((side) => lone[side].get(names[side])));
  };
  const followPlaces = () => {
    for (let place = places.pop(); place; place = places.pop()) {
      const { old, new: next } = place;
      if (!old || !next) continue;
      if (old.$ref && next.$ref) rename({ old: refName(old.$ref), new: refName(next.$ref) });
      places.push({ old: old.items, new: next.items });
      places.push({ old: old.additionalProperties, new: next.additionalProperties });
      for (const [key, child] of Object.entries(old.properties ?? {})) {
        places.push({ old: child, new: own(next.properties, key) });
      }
    }
  };

  // The names in question are blanked, so that types renamed together still match.
  const shapes = bothSides((side) =>
    types.rest[side]
      .map(({ name, schema, section }) => {
        const blanked = renameReferences(schema, (used) => refTo(lone[side].has(used) ? "" : used));
        return { name, section, shape: fingerprint(blanked) };
      })
      .sort((a, b) => (a.name < b.name ? -1 : 1)),
  );
  const renameAll = (pairs: Pair<{ name: string }>[]) => {
    for (const pair of pairs) rename(bothSides((side) => pair[side].name));
    followPlaces();
  };
  const unique = match(
    shapes,
    () => undefined,
    (type) => type.shape,
    (type) => `${type.shape} ${type.section}`,
  );
  renameAll(unique.pairs);

  const byId = <T extends { id: string }>(pick: (facts: Facts) => T[]) =>
    match(
      bothSides((side) => pick(facts[side])),
      (fact) => fact.id,
    ).pairs;
  for (const pair of [...types.pairs, ...byId((one) => one.slots)])
    places.push(bothSides((side) => pair[side].schema));
  for (const pair of byId((one) => one.operations)) {
    places.push(...(["params", "result"] as const).map((half) => bothSides((side) => pair[side][half])));
  }
  followPlaces();
  const open = bothSides((side) => shapes[side].filter(({ name }) => unmatched[side].has(name)));
  renameAll(match(open, (type) => type.shape).pairs);
  return renames;
}

/** `facts` as if its types had always had their new names. */
export function withRenames(facts: Facts, renames: ReadonlyMap<string, string>): Facts {
  if (renames.size === 0) return facts;
  const renamed = (schema: Schema) => renameReferences(schema, (name) => refTo(renames.get(name) ?? name));
  return {
    ...facts,
    types: facts.types.map((type) => ({
      ...type,
      name: renames.get(type.name) ?? type.name,
      schema: renamed(type.schema),
    })),
    slots: facts.slots.map((slot) => ({ ...slot, schema: renamed(slot.schema) })),
    errors: facts.errors?.map((error) => ({ ...error, data: error.data && renamed(error.data) })),
    resultTypes: facts.resultTypes?.map((type) => ({ ...type, schema: renamed(type.schema) })),
    operations: facts.operations.map((operation) => ({
      ...operation,
      params: renamed(operation.params),
      result: operation.result && renamed(operation.result),
    })),
  };
}
