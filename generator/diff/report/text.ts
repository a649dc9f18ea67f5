import picocolors from "picocolors";
import { groupBy } from "../../collections.js";
import type { Change } from "../change.js";
import { fenced } from "../../text/wording.js";
import {
  detailLines,
  isProse,
  notComparedLine,
  type Report,
  sectionOf,
  subjectLine,
  summaryLine,
  tiersOf,
  tierTitles,
  unusedWaiverLine,
  unusedWaivers,
  victimsLine,
} from "./report.js";
import { plainQuotes, quoteLines, type QuoteStyle } from "./sentences.js";
import { spansOf } from "../../text/spans.js";

/** picocolors alone would also colour what is piped in CI. */
const colors = picocolors.createColors(
  picocolors.isColorSupported && Boolean(process.stdout.isTTY || process.env.FORCE_COLOR),
);
const tints = { breaking: colors.red, review: colors.yellow, compatible: colors.green, waived: colors.dim };

/** A line with its code in backticks. */
export const plain = (line: string, tint: (text: string) => string = String): string =>
  spansOf(line)
    .map(({ isCode, text }) => (isCode ? tint(fenced(text)) : text))
    .join("");

const styled = (line: string) => plain(line, colors.cyan);

const quoteStyle: QuoteStyle = {
  labels: { old: colors.red("-"), new: colors.green("+"), reworded: colors.yellow("~") },
  escape: styled,
  removed: (text) => colors.red(plainQuotes.removed(text)),
  added: (text) => colors.green(plainQuotes.added(text)),
};

function entry(change: Change, report: Report, tint: (text: string) => string): string[] {
  const victims = victimsLine(change);
  const place = change.at && `${change.at.source.file}:${change.at.line}`;
  const below = [
    ...detailLines(change, report).map((line) => `· ${styled(line)}`),
    ...quoteLines(change, quoteStyle),
    colors.dim(plain([`[${change.id}]`, place].join(" ").trim())),
  ];
  const head = [
    isProse(change) ? "" : `${colors.bold(plain(subjectLine(change)))}:`,
    styled(change.message),
    victims && tint(victims),
  ];
  return [`  ${tint("•")} ${head.join(" ").trim()}`, ...below.map((line) => `      ${line}`)];
}

export function formatText(report: Report): string {
  const blocks = tiersOf(report).map(({ tier, changes }) => {
    const bySection = groupBy(changes, (change) => (isProse(change) ? sectionOf(change) : ""));
    const entries = [...bySection].flatMap(([section, list]) => [
      ...(section ? ["", `  § ${colors.underline(plain(section))}`] : []),
      ...list.flatMap((change) => entry(change, report, tints[tier])),
    ]);
    return [colors.bold(tints[tier](`${tierTitles[tier]} (${changes.length})`)), ...entries].join("\n");
  });
  const parts = report.notCompared?.map((part) => `  • ${styled(notComparedLine(part))}`) ?? [];
  if (parts.length > 0) blocks.push([colors.bold(`Not compared (${parts.length})`), ...parts].join("\n"));
  const unused = unusedWaivers(report).map((id) => colors.red(plain(unusedWaiverLine(id))));
  const title = colors.dim(plain(`From ${report.old} to ${report.next}`));
  return [title, ...blocks, ...unused, colors.bold(summaryLine(report))].join("\n\n");
}
