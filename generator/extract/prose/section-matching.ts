import { groupBy } from "../../collections.js";
import type { Statement } from "../../model/facts.js";
import { Pairing, type Side } from "./pairing.js";

/** One key for a section in both versions, even when its heading was renamed. */
export type SectionKey = (section: string, side: Side) => string;

export const byText = (a: string, b: string): number => (a < b ? -1 : Number(a > b));

/** A key for a pair that is the same whichever of the two is the older. */
export const unordered = (a: string, b: string): string => [a, b].sort().join(" ");

/** Sections are the same when their ids are, or else when they share the most statements. */
export function matchSections(
  old: readonly Statement[],
  next: readonly Statement[],
  pairs: readonly (readonly [Statement, Statement])[],
): SectionKey {
  const sectionsOf = (statements: readonly Statement[]) => statements.map(({ section }) => section);
  const sections = new Pairing(sectionsOf(old), sectionsOf(next)).by((id) => id);
  const votes = [...groupBy(pairs, ([a, b]) => `${a.section} ${b.section}`).values()].flatMap((group) =>
    group.slice(0, 1).map(([a, b]) => ({ from: a.section, to: b.section, count: group.length })),
  );
  votes.sort((a, b) => b.count - a.count || byText(unordered(a.from, a.to), unordered(b.from, b.to)));
  for (const { from, to } of votes) sections.pair(from, to);
  // An id gains or loses its parent's when a namesake comes or goes.
  sections.by((id) => id.slice(id.lastIndexOf("/") + 1), { alone: true });
  const renamed = new Map(sections.pairs);
  return (section, side) => (side === 0 ? (renamed.get(section) ?? section) : section);
}
