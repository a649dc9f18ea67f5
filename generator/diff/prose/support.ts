import { idOf } from "../../extract/prose/headings.js";
import { Pairing } from "../../extract/prose/pairing.js";
import type { SectionKey } from "../../extract/prose/section-matching.js";
import type { Facts, SupportTable } from "../../model/facts.js";
import { type Change, changeId, type Pair } from "../change.js";
import { type Column, cellFindings, type SupportChange, lineFinding, type Row } from "./support-findings.js";

function tableFindings(
  old: SupportTable | undefined,
  next: SupportTable | undefined,
  sectionKey: SectionKey,
): SupportChange[] {
  const rows = new Pairing(old?.rows ?? [], next?.rows ?? [])
    .by(({ title }) => idOf(title) || undefined, { alone: true })
    .by(({ id }) => id)
    .by(({ section }, side) => section && sectionKey(section, side), { alone: true });
  const columns = new Pairing(old?.columns ?? [], next?.columns ?? [])
    .by(({ id }) => id)
    // What is left may have been renamed, when it is alone in saying the same of every row.
    .by(
      ({ id }, side) =>
        rows.pairs.length > 0 ? rows.pairs.map((pair) => pair[side].cells[id]).join() : undefined,
      { alone: true },
    );
  if (old?.columns.length === 1 && next?.columns.length === 1 && !next.platforms) columns.by(() => "");
  const lines = ([0, 1] as const).flatMap((side) => {
    const [table, kind] = side === 0 ? ([old, "removed"] as const) : ([next, "added"] as const);
    const ofRow = (row: Row) =>
      lineFinding(
        "row",
        kind,
        row,
        (table?.columns ?? []).map(({ id, title }) => [title, row.cells[id]]),
      );
    const ofColumn = (column: Column) =>
      lineFinding(
        "column",
        kind,
        column,
        rows.pairs.map((pair) => [pair[side].title, pair[side].cells[column.id]]),
      );
    return [
      ...[...rows.left[side]].map(ofRow),
      ...(rows.pairs.length > 0 ? [...columns.left[side]].map(ofColumn) : []),
    ];
  });
  return [...cellFindings(rows.pairs, columns.pairs), ...lines];
}

/** Rows are the same by title or by the section that they link to, so renaming or reordering them is no change. */
export function diffSupport(facts: Pair<Facts>, sectionKey: SectionKey): Change[] {
  const rowsOf = ({ rows }: SupportTable) =>
    rows
      .map(({ id }) => id)
      .sort()
      .join();
  const tables = new Pairing(facts.old.tables, facts.new.tables)
    .by((table) => `${table.section} ${rowsOf(table)}`)
    .by(rowsOf, { alone: true })
    .by(({ id }) => id)
    .by(({ section }, side) => sectionKey(section, side))
    .by(
      ({ columns }) =>
        columns
          .map(({ id }) => id)
          .sort()
          .join(),
      { alone: true },
    )
    .by(({ platforms }) => (platforms ? "" : undefined), { alone: true });
  const titles = new Map([...facts.old.sections, ...facts.new.sections].map(({ id, title }) => [id, title]));
  const changesOf = (table: SupportTable, old?: SupportTable, next?: SupportTable) =>
    tableFindings(old, next, sectionKey).map(({ identity, subject, ...finding }): Change => {
      const section = titles.get(table.section);
      return {
        id: changeId("support", finding.kind, table.id, ...identity),
        area: "support",
        subject: subject ?? section ?? "Support",
        breaks: finding.severity === "breaking" ? ["app", "server"] : [],
        ...finding,
        section,
        at: table.at,
      };
    });
  return [
    ...tables.pairs.flatMap(([old, next]) => changesOf(next, old, next)),
    ...[...tables.left[0]].flatMap((old) => changesOf(old, old)),
    ...[...tables.left[1]].flatMap((next) => changesOf(next, undefined, next)),
  ];
}
