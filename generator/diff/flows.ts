import { groupBy } from "../collections.js";
import type { Facts, Party } from "../model/facts.js";
import { type Definitions, refTo, type Schema } from "../schema/schema.js";
import { reachedNames } from "../schema/walk.js";
import { bothSides, type Pair, type Victim, victimOf } from "./change.js";
import type { Note } from "./context.js";

/** Who writes a value and who reads it. */
export interface Flow {
  producers: Victim[];
  consumers: Victim[];
  /** False when the spec doesn't tell, and anyone may be either. */
  known: boolean;
}

export type Direction = readonly [from: Party | undefined, to: Party | undefined];

const anyone: Victim[] = ["app", "server", "host"];

export function flowOf(directions: readonly Direction[]): Flow {
  const partiesAt = (end: 0 | 1) =>
    directions.length === 0
      ? anyone
      : [...new Set(directions.flatMap(({ [end]: party }) => (party ? victimOf(party) : anyone)))];
  const known = directions.length > 0 && directions.every(([from, to]) => from && to);
  return { producers: partiesAt(0), consumers: partiesAt(1), known };
}

/**
 * The flow of something that both versions have. A direction that only one version has can't break an
 * existing peer, so it counts only when they have none in common.
 */
export function commonFlow(directions: Pair<readonly Direction[]>): Flow {
  const old = new Set(directions.old.map(String));
  const common = directions.new.filter((direction) => old.has(String(direction)));
  const either = [...directions.old, ...directions.new];
  const stated = either.filter(([from, to]) => from && to);
  return flowOf([common, stated].find((list) => list.length > 0) ?? either);
}

function directionsByType(
  { types, slots, operations, errors = [], resultTypes = [] }: Facts,
  definitions: Definitions,
): Map<string, Direction[]> {
  const uses: { schema: Schema; direction: Direction }[] = [
    ...types.flatMap(({ name, directions = [] }) =>
      directions.map((direction) => ({ schema: refTo(name), direction })),
    ),
    ...slots.map((slot) => ({ schema: slot.schema, direction: [slot.producer, slot.consumer] as const })),
    ...[...resultTypes.map(({ schema }) => schema), ...errors.map(({ data = {} }) => data)].map((schema) => ({
      schema,
      direction: ["server", "host"] as const,
    })),
    ...operations.flatMap(({ params, result, sender, receiver }) => [
      { schema: params, direction: [sender, receiver] as const },
      { schema: result ?? {}, direction: [receiver, sender] as const },
    ]),
  ];
  const byType = new Map<string, Direction[]>();
  for (const alike of groupBy(uses, (use) => String(use.direction)).values()) {
    const direction = alike.slice(0, 1).map((use) => use.direction);
    const schemas = alike.map((use) => use.schema);
    for (const name of reachedNames(schemas, definitions)) {
      byType.set(name, [...(byType.get(name) ?? []), ...direction]);
    }
  }
  return byType;
}

/** The flow of each named type, from the slots, operations and sentences that reach it. */
export function typeFlows(facts: Pair<Facts>, definitions: Pair<Definitions>): (name: string) => Flow {
  const byType = bothSides((side) => directionsByType(facts[side], definitions[side]));
  return (name) => commonFlow(bothSides((side) => byType[side].get(name) ?? []));
}

export const everyoneIn = (flow: Flow): Victim[] => [...flow.producers, ...flow.consumers];

export const route = ([from, to]: Direction): string => (from && to ? `, from ${from} to ${to}` : "");

export function directionNotes(pair: Pair<Direction>): Note[] {
  if (String(pair.old) === String(pair.new)) return [];
  const { old, new: next } = bothSides((side) => route(pair[side]).slice(2) || "in no stated direction");
  const breaks = everyoneIn(flowOf([pair.old, pair.new]));
  // A direction is read off the prose around it, so even a reversed one is for a person to confirm.
  return [{ kind: "changed", phrase: `now goes ${next}, and went ${old}`, severity: "review", breaks }];
}
