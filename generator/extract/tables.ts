import { groupBy } from "../collections.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { plainText, type Table } from "../markdown/document.js";
import type { SupportTable } from "../model/facts.js";
import type { Outline } from "./outline.js";
import { idOf } from "./prose/headings.js";
import { supportOf } from "./prose/support-cells.js";
import { uniqueIds } from "../unique-names.js";

type Row = Table["rows"][number];

const platformName = /\b(?:desktop|web|browser|mobile|ios|ipados|android|macos|windows|linux|cli)\b/i;
const supportWord = /\b(?:support(?:ed)?|availab\w+|compatibility)\b/i;

/** Whether a column of a support table holds remarks, which are prose. */
export const isRemarks = (title: string): boolean =>
  /^(?:notes?|remarks?|comments?|details|description|limitations?|caveats?)$/i.test(title);

const cellOf = ({ cells }: Row, index: number): string => plainText(cells[index] ?? []);

/** The columns that say what is supported. There are none when the table is about something else. */
function supportColumns({ header, rows }: Table, heading: string) {
  const ids = uniqueIds();
  const columns = header
    .map((cell, index) => ({ title: plainText(cell), index }))
    .filter(({ title, index }) => index > 0 && !isRemarks(title))
    .map((column) => ({ ...column, id: ids.claim(idOf(column.title) || "support") }));
  const aboutSupport =
    columns.some(({ title }) => supportWord.test(title) || platformName.test(title)) ||
    /\b(?:support|availability|compatibility|platforms)\b/i.test(heading);
  const known = columns.map(
    ({ index }) => rows.filter((row) => supportOf(cellOf(row, index), aboutSupport)).length,
  );
  const total = known.reduce((sum, count) => sum + count, 0);
  // One new column of unknown words must not turn a whole matrix into prose.
  const mostly = total > 0 && total * 2 >= rows.length * columns.length;
  return mostly && (!known.includes(0) || total * 2 > rows.length * columns.length) ? columns : [];
}

function linkedSection({ cells, at }: Row, outline: Outline, reporter: Reporter): string | undefined {
  const anchor = cells[0]?.find(({ href }) => href?.startsWith("#"))?.href?.slice(1);
  if (!anchor) return undefined;
  const section = outline.sectionOfAnchor(anchor);
  if (section === undefined) reporter.report("broken-row-link", at, { anchor });
  return section || undefined;
}

/** The tables whose cells say whether something is supported. */
export function readTables(outline: Outline, reporter: Reporter): SupportTable[] {
  const tableIds = uniqueIds();
  const sectionIds = new Set(outline.sections.map(({ id }) => id));
  return outline.placed.flatMap(({ block, section, heading }): SupportTable[] => {
    if (block.kind !== "table") return [];
    const filled = block.rows.filter(({ cells }) => cells.slice(1).some(plainText));
    const columns = supportColumns({ ...block, rows: filled }, heading);
    if (columns.length === 0) return [];

    const links = filled.map((row) => linkedSection(row, outline, reporter));
    const platforms =
      columns.some(({ title }) => platformName.test(title)) ||
      (columns.length > 1 && (/\bplatforms?\b/i.test(heading) || links.some(Boolean)));
    const sharing = groupBy(links, (link) => link);
    const rowIds = uniqueIds();
    const rows = filled.map((row, place) => {
      const title = cellOf(row, 0);
      const name = idOf(title) || "row";
      const link = links[place];
      const described = link ?? (platforms && sectionIds.has(name) ? name : undefined);
      const cells = columns.map(({ id, title: column, index }) => {
        const cell = cellOf(row, index);
        const support = supportOf(cell, true);
        if (!support) reporter.report("unknown-support", row.at, { cell: cell.slice(0, 80), column });
        return [id, support ?? "partial"] as const;
      });
      return {
        id: rowIds.claim(link && sharing.get(link)?.length === 1 ? link : name),
        title,
        ...(described && { section: described }),
        cells: Object.fromEntries(cells),
      };
    });
    return [
      {
        id: tableIds.claim(section || "support"),
        platforms,
        columns: columns.map(({ id, title }) => ({ id, title })),
        rows,
        section,
        origin: "declared",
        at: block.at,
      },
    ];
  });
}
