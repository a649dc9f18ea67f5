import { groupBy } from "../../collections.js";
import type { Support, SupportTable } from "../../model/facts.js";
import type { Change, ChangeSeverity } from "../change.js";
import { counted, listed, sentence } from "../../text/wording.js";

export type Row = SupportTable["rows"][number];
export type Column = SupportTable["columns"][number];
export type SupportChange = Pick<Change, "kind" | "severity" | "message" | "details"> & {
  identity: string[];
  subject?: string;
};

const words: Record<Support, string> = {
  supported: "supported",
  partial: "partly supported",
  planned: "planned",
  unsupported: "not supported",
};
const rank: Record<Support, number> = { unsupported: 0, planned: 1, partial: 2, supported: 3 };

const works = (support: Support | undefined): boolean => support === "supported" || support === "partial";

function severityOf(from: Support, to: Support): ChangeSeverity {
  if (rank[to] > rank[from]) return "compatible";
  return works(from) && !works(to) ? "breaking" : "review";
}

/** One finding for each kind of move, such as from planned to supported, with its cells by row. */
export function cellFindings(
  rows: readonly [Row, Row][],
  columns: readonly [Column, Column][],
): SupportChange[] {
  const cells = rows.flatMap(([oldRow, row]) =>
    columns.flatMap(([oldColumn, column]) => {
      const [from, to] = [oldRow.cells[oldColumn.id], row.cells[column.id]];
      return from && to && from !== to ? [{ row, column, from, to }] : [];
    }),
  );
  return [...groupBy(cells, ({ from, to }) => `${from} ${to}`)].flatMap(([move, group]) => {
    const lines = [...groupBy(group, ({ row }) => row)].map(([row, own]) => ({
      row: row.title,
      where: listed(
        own.map(({ column }) => column.title),
        "and",
        Infinity,
      ),
    }));
    const details = [...groupBy(lines, ({ where }) => where)].map(([where, alike]) => {
      const names = listed(
        alike.map(({ row }) => row),
        "and",
        Infinity,
      );
      return columns.length > 1 ? `${where}: ${names}` : names;
    });
    return group.slice(0, 1).map(({ row, from, to }) => ({
      kind: "changed",
      severity: severityOf(from, to),
      ...(lines.length === 1
        ? {
            subject: row.title,
            message: `Went from ${words[from]} to ${words[to]}${columns.length > 1 ? ` on ${lines[0]?.where}` : ""}.`,
          }
        : { message: `${counted(group.length, "cell")} went from ${words[from]} to ${words[to]}.`, details }),
      identity: [move, ...group.map((cell) => `${cell.row.id} ${cell.column.id}`).sort()],
    }));
  });
}

/** A row or a column that only one version has. `cells` are its own, under the titles that cross it. */
export function lineFinding(
  line: "row" | "column",
  kind: "added" | "removed",
  { id, title }: Column,
  cells: [string, Support | undefined][],
): SupportChange {
  const states = [...groupBy(cells, ([, support]) => support)].flatMap(([support, alike]) =>
    support
      ? [
          cells.length > 1
            ? `${words[support]} ${line === "row" ? "on" : "for"} ${listed(alike.map(([name]) => name))}`
            : words[support],
        ]
      : [],
  );
  return {
    kind,
    severity: kind === "removed" && cells.some(([, support]) => works(support)) ? "review" : "compatible",
    subject: title,
    message: sentence(
      `${kind === "added" ? `new ${line} in the support table:` : `its ${line} is gone from the support table; it was`} ${states.join("; ")}`,
    ),
    identity: [line, id],
  };
}
