import { groupBy } from "../collections.js";
import type { Extract, Facts } from "../model/facts.js";
import { mapFacts } from "../model/map-facts.js";
import { Topics } from "../model/topics.js";
import { Pairing } from "./prose/pairing.js";

/** An earlier version of a document, of which at least the statements are known. */
export type Earlier = Partial<Facts> & Pick<Facts, "statements">;

/** The section of each fact, by what identifies that fact from version to version. */
function homesOf({ types = [], slots = [], operations = [], statements }: Earlier): Map<string, string> {
  return new Map([
    ...types.map(({ name, section }) => [`type ${name}`, section] as const),
    ...Object.entries({ slots, operations, statements }).flatMap(([kind, facts]) =>
      facts.map(({ id, section }) => [`${kind} ${id}`, section] as const),
    ),
  ]);
}

/** For each section with a new id, the id of the one that is gone and shares the most facts with it. */
function formerIds(previous: Earlier, next: Extract): Map<string, string> {
  const idsOf = ({ sections, statements }: Earlier) =>
    sections?.map(({ id }) => id) ?? statements.flatMap(({ section }) => section || []);
  const pairing = new Pairing(idsOf(previous), idsOf(next)).by((id) => id);
  const before = homesOf(previous);
  const moves = [...homesOf(next)].map(([fact, to]) => ({ from: before.get(fact) ?? "", to }));
  const routes = [...groupBy(moves, ({ from, to }) => `${from} ${to}`).values()];
  for (const [move] of routes.sort((a, b) => b.length - a.length)) if (move) pairing.pair(move.from, move.to);
  // A heading with no text of its own is known by the sections under it.
  const [old, now] = [new Topics(previous.sections ?? []), new Topics(next.sections)];
  for (const [from, to] of pairing.pairs)
    pairing.pair(old.get(from)?.parent ?? "", now.get(to)?.parent ?? "");
  return new Map(pairing.pairs.map(([from, to]) => [to, from]));
}

/** `next` with the ids that its sections had before, so that supplements survive a renamed heading. */
export function carrySectionIds(previous: Earlier, next: Extract): Extract {
  const former = formerIds(previous, next);
  const idOf = (id: string) => former.get(id) ?? id;
  const filed = mapFacts(next, (fact) => ({ ...fact, section: idOf(fact.section) }));
  return {
    ...filed,
    sections: next.sections.map((section) => ({
      ...section,
      id: idOf(section.id),
      ...(section.parent && { parent: idOf(section.parent) }),
    })),
    tables: filed.tables.map((table) => ({
      ...table,
      id: idOf(table.id),
      rows: table.rows.map((row) =>
        row.section
          ? { ...row, id: row.id === row.section ? idOf(row.id) : row.id, section: idOf(row.section) }
          : row,
      ),
    })),
  };
}
