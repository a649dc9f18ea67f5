import { groupBy } from "../collections.js";
import type { Extract, Fact } from "../model/facts.js";
import { Topics } from "../model/topics.js";
import { Pairing } from "./prose/pairing.js";

/** The section of each fact, by what identifies that fact from version to version. */
function homesOf({ types, slots, operations, statements }: Extract): Map<string, string> {
  return new Map([
    ...types.map(({ name, section }) => [`type ${name}`, section] as const),
    ...Object.entries({ slots, operations, statements }).flatMap(([kind, facts]) =>
      facts.map(({ id, section }) => [`${kind} ${id}`, section] as const),
    ),
  ]);
}

/** For each section with a new id, the id of the one that is gone and shares the most facts with it. */
function formerIds(previous: Extract, next: Extract): Map<string, string> {
  const idsOf = ({ sections }: Extract) => sections.map(({ id }) => id);
  const pairing = new Pairing(idsOf(previous), idsOf(next)).by((id) => id);
  const before = homesOf(previous);
  const moves = [...homesOf(next)].map(([fact, to]) => ({ from: before.get(fact) ?? "", to }));
  const routes = [...groupBy(moves, ({ from, to }) => `${from} ${to}`).values()];
  for (const [move] of routes.sort((a, b) => b.length - a.length)) if (move) pairing.pair(move.from, move.to);
  // A heading with no text of its own is known by the sections under it.
  const [old, now] = [new Topics(previous.sections), new Topics(next.sections)];
  for (const [from, to] of pairing.pairs)
    pairing.pair(old.get(from)?.parent ?? "", now.get(to)?.parent ?? "");
  return new Map(pairing.pairs.map(([from, to]) => [to, from]));
}

/** `next` with the ids that its sections had before, so that supplements survive a renamed heading. */
export function carrySectionIds(previous: Extract, next: Extract): Extract {
  const former = formerIds(previous, next);
  const idOf = (id: string) => former.get(id) ?? id;
  const filed = <F extends Fact>(facts: readonly F[]): F[] =>
    facts.map((fact) => ({ ...fact, section: idOf(fact.section) }));
  return {
    ...next,
    sections: next.sections.map((section) => ({
      ...section,
      id: idOf(section.id),
      ...(section.parent && { parent: idOf(section.parent) }),
    })),
    types: filed(next.types),
    operations: filed(next.operations),
    slots: filed(next.slots),
    tables: filed(next.tables).map((table) => ({
      ...table,
      id: idOf(table.id),
      rows: table.rows.map((row) =>
        row.section
          ? { ...row, id: row.id === row.section ? idOf(row.id) : row.id, section: idOf(row.section) }
          : row,
      ),
    })),
    statements: filed(next.statements),
    examples: filed(next.examples),
  };
}
