import { groupBy } from "../../collections.js";
import { Pairing } from "../../extract/prose/pairing.js";
import type { Facts, Support, SupportTable } from "../../model/facts.js";
import { own } from "../../schema/schema.js";
import { type Change, type ChangeSeverity, changeId, type Pair, severities } from "../change.js";
import { listed } from "../wording.js";
import { kindOf } from "./edit.js";

type Row = SupportTable["rows"][number] & { table: SupportTable };

const words: Record<Support, string> = {
  supported: "supported",
  partial: "partly supported",
  planned: "planned",
  unsupported: "not supported",
};
const usable: Record<Support, number> = { supported: 2, partial: 1, planned: 0, unsupported: 0 };

function severityOf(old: Support | undefined, next: Support | undefined): ChangeSeverity {
  if (!old) return "compatible";
  if (!next) return usable[old] > 0 ? "review" : "compatible";
  if (usable[next] < usable[old]) return "breaking";
  return old === "planned" && next === "unsupported" ? "review" : "compatible";
}

function moveOf({ was, now }: { was?: Support; now?: Support }): string {
  if (was && now) return `${words[was]} → ${words[now]}`;
  return now ? words[now] : `was ${words[was ?? "unsupported"]}, no longer listed`;
}

function rowChange(old: Row | undefined, next: Row | undefined): Change[] {
  const row = next ?? old;
  const columns = new Map(
    [old, next].flatMap((side) => side?.table.columns ?? []).map(({ id, title }) => [id, title]),
  );
  const cells = [...columns]
    .map(([id, title]) => ({ id, title, was: own(old?.cells, id), now: own(next?.cells, id) }))
    .filter(({ was, now }) => was !== now);
  if (!row || cells.length === 0) return [];
  const moves = [...groupBy(cells, moveOf)].map(
    ([move, alike]) => `${listed(alike.map(({ title }) => title))}: ${move}`,
  );
  const severity =
    severities.find((worst) => cells.some(({ was, now }) => severityOf(was, now) === worst)) ?? "compatible";
  const kind = kindOf(old, next);
  return [
    {
      id: changeId("support", kind, row.id, ...cells.map(({ id, was, now }) => `${id} ${was} ${now}`).sort()),
      kind,
      area: "support",
      subject: row.title,
      severity,
      breaks: severity === "compatible" ? [] : ["app", "server"],
      message: `${kind === "added" ? "New row. " : ""}${moves.join(". ")}.`,
      at: row.table.at,
    },
  ];
}

/** One finding for each row of a support table whose cells changed. A row is known by its link, or else its title. */
export function diffSupport(facts: Pair<Facts>): Change[] {
  const rowsOf = ({ tables }: Facts): Row[] =>
    tables.flatMap((table) => table.rows.map((row) => ({ ...row, table })));
  const { pairs, left } = new Pairing(rowsOf(facts.old), rowsOf(facts.new))
    .by(({ table, id }) => `${table.id} ${id}`)
    .by(({ table, id }) => `${table.platforms} ${id}`)
    .by(({ table, title }) => `${table.platforms} ${title.toLowerCase()}`);
  return [
    ...pairs.flatMap(([old, next]) => rowChange(old, next)),
    ...[...left[1]].flatMap((next) => rowChange(undefined, next)),
    ...[...left[0]].flatMap((old) => rowChange(old, undefined)),
  ];
}
