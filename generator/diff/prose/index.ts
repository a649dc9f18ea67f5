import { groupBy } from "../../collections.js";
import { matchStatements } from "../../extract/statement-matching.js";
import type { Facts, Statement } from "../../model/facts.js";
import { bothSides, type Change, type Pair } from "../change.js";
import type { Edit } from "./edit.js";
import { sectionFinding } from "./sections.js";
import { singleFinding } from "./singles.js";
import { diffSupport } from "./support.js";

/** The changes in what a document says in words: support cells, rules, and behaviour with no keyword. */
export function diffProse(old: Facts, next: Facts): Change[] {
  const facts = { old, new: next };
  const titles = bothSides((side) => new Map(facts[side].sections.map(({ id, title }) => [id, title])));
  const columns = new Map(
    [...old.tables, ...next.tables].flatMap((table) => table.columns).map(({ id, title }) => [id, title]),
  );
  const editOf = (sides: Partial<Pair<Statement>>, latest: Statement): Edit => {
    const title = titles.new.get(latest.section) ?? titles.old.get(latest.section) ?? "Introduction";
    return { ...sides, latest, title };
  };
  const { pairs, removed, added, sectionKey } = matchStatements(old.statements, next.statements);
  const edits = [
    ...pairs
      .filter(([was, now]) => was.fingerprint !== now.fingerprint || was.level !== now.level)
      .map(([was, now]) => editOf({ old: was, new: now }, now)),
    ...added.map((statement) => editOf({ new: statement }, statement)),
    ...removed.map((statement) => editOf({ old: statement }, statement)),
  ];
  const singles = new Map(edits.map((edit) => [edit, singleFinding(edit, (id) => columns.get(id) ?? id)]));
  const plain = groupBy(
    edits.filter((edit) => !singles.get(edit)),
    (edit) => sectionKey(edit.latest.section, edit.new ? 1 : 0),
  );
  const inherited = new Set(["", ...titles.old.keys()].map((section) => sectionKey(section, 0)));
  return [
    ...diffSupport(facts),
    ...[...singles.values()].flatMap((change) => change ?? []),
    ...[...plain].flatMap(([section, group]) => sectionFinding(group, !inherited.has(section))),
  ];
}
