import type { Colors } from "picocolors/types.js";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { inert } from "../../core/printable.js";
import type { ProfileName } from "../../core/registry.js";
import { type CheckReport, type GridRow, type Status, statuses } from "../report.js";
import { legendOf, looks } from "./looks.js";
import { byVendor, counted, placeOf } from "./wording.js";

const headings: Record<GridRow["kind"], string> = { app: "Apps", feature: "Features" };
const mostApps = 40;
const shortHeading = 4;
const narrowestLabel = 12;
const readableLabel = 24;
const gap = "  ";

const padded = (text: string, width: number): string =>
  text + " ".repeat(Math.max(width - stringWidth(text), 0));

function fitted(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  const [start] = wrapAnsi(text, width - 1, { hard: true, wordWrap: false, trim: false }).split("\n");
  return `${start}…`;
}

const rankOf = ({ cells }: GridRow): number =>
  Math.min(...Object.values(cells).map((cell) => statuses.indexOf(cell)));

/** Of too many Apps, the worst. */
const shownOf = (apps: GridRow[]): GridRow[] =>
  apps.length > mostApps + 1 ? apps.toSorted((a, b) => rankOf(a) - rankOf(b)).slice(0, mostApps) : apps;

/** The columns, under full or shortened headings. A vendor's are as wide as its name at least. */
function layOut(hosts: readonly ProfileName[], longestHeading: number) {
  const vendors = byVendor(hosts).map(([name, own]) => {
    const room = Math.max(longestHeading, own.length === 1 ? name.length : 0);
    const columns = own.map((host) => ({ host, heading: placeOf(host).slice(0, room) }));
    return {
      name,
      columns,
      width: Math.max(columns.map(({ heading }) => heading).join(" ").length, name.length),
    };
  });
  const line = (cell: (host: ProfileName, width: number, heading: string) => string) =>
    vendors
      .map(({ columns, width }) => {
        const cells = columns.map(({ host, heading }) => cell(host, heading.length, heading));
        return padded(cells.join(" "), width);
      })
      .join(gap);
  const names = vendors.map(({ name, width }) => name.padEnd(width)).join(gap);
  return { line, names, width: names.length + gap.length };
}

const labelOf = ({ name }: GridRow): string => `  ${inert(name)}`;
const markOf = (status: Status, colours: Colors): string => colours[looks[status].tint](looks[status].mark);

interface Table {
  readonly sections: readonly GridRow[][];
  /** How many Apps are left out. */
  readonly hidden: number;
}

function tableLines(
  { sections, hidden }: Table,
  hosts: readonly ProfileName[],
  colours: Colors,
  width: number,
) {
  const wanted = Math.max(narrowestLabel, ...sections.flat().map((row) => stringWidth(labelOf(row))));
  const full = layOut(hosts, Infinity);
  const layout = wanted + full.width <= width ? full : layOut(hosts, shortHeading);
  const labelWidth = Math.max(Math.min(wanted, width - layout.width), narrowestLabel);
  const line = (label: string, cells: string) => (padded(label, labelWidth) + gap + cells).trimEnd();

  const rowLine = (row: GridRow) => {
    const cells = layout.line((host, columnWidth) => {
      const status = row.cells[host];
      return padded(
        " ".repeat((columnWidth - 1) >> 1) + (status ? markOf(status, colours) : ""),
        columnWidth,
      );
    });
    return line(fitted(labelOf(row), labelWidth), cells);
  };
  const body = sections.flatMap((rows) => {
    if (!rows[0]) return [];
    const more = colours.dim(`  and ${counted(hidden, "more App")}, none worse`);
    const rest = rows[0].kind === "app" && hidden > 0 ? [more] : [];
    return [colours.bold(headings[rows[0].kind]), ...rows.map(rowLine), ...rest];
  });
  const heads = layout.line((_host, _width, heading) => heading);
  return [line("", colours.bold(layout.names.trimEnd())), line("", heads), ...body];
}

function legendLines(
  rows: readonly GridRow[],
  hosts: readonly ProfileName[],
  colours: Colors,
  width: number,
) {
  const entries = legendOf(rows).map(
    (status) => `${markOf(status, colours)} ${colours.dim(looks[status].meaning)}`,
  );
  if (rows.some(({ cells }) => hosts.some((host) => !cells[host])))
    entries.push(colours.dim("blank: no such App"));
  const lines: string[] = [];
  for (const entry of entries) {
    const joined = `${lines.at(-1)}  ${entry}`;
    if (lines.length > 0 && stringWidth(joined) <= width) lines[lines.length - 1] = joined;
    else lines.push(entry);
  }
  return lines;
}

export function gridLines({ hosts, grid }: CheckReport, colours: Colors, width: number): string[] {
  const apps = grid.filter(({ kind }) => kind === "app");
  const shown = shownOf(apps);
  const sections = [shown, grid.filter(({ kind }) => kind === "feature")];
  const table = { sections, hidden: apps.length - shown.length };
  // A narrow terminal gets one table for each vendor, which leaves room for the names.
  const fits = layOut(hosts, shortHeading).width + readableLabel <= width;
  const groups = fits ? [hosts] : byVendor(hosts).map(([, own]) => own);
  return [
    ...groups.flatMap((own) => [...tableLines(table, own, colours, width), ""]),
    ...legendLines(sections.flat(), hosts, colours, width),
  ];
}
