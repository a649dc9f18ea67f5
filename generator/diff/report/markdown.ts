import { groupBy } from "../../collections.js";
import type { Change } from "../change.js";
import { code, counted } from "../../text/wording.js";
import { digestOf } from "./digest.js";
import { inline } from "../../text/markdown.js";
import {
  detailLines,
  isProse,
  type Report,
  subjectLine,
  summaryLine,
  type Tier,
  tiersOf,
  tierTitles,
  unusedWaiverLine,
  unusedWaivers,
  victimsLine,
} from "./report.js";
import { quoteLines } from "./sentences.js";

/** GitHub refuses a comment of more than 65,536 characters. */
const longestReport = 60_000;
/** A few changes in prose are quicker to read in full than in a digest. */
const mostUnfolded = 6;

function entry(change: Change, report: Report): string {
  // A support row concerns whoever uses the feature, which goes without saying.
  const victims = change.area === "support" && change.severity !== "breaking" ? "" : victimsLine(change);
  const head = [
    !isProse(change) && `**${inline(subjectLine(change))}**:`,
    inline(change.message),
    victims && (change.severity === "breaking" ? `**${victims}**` : victims),
    `<sub>${change.id}</sub>`,
  ];
  const below = [...detailLines(change, report), ...quoteLines(change)];
  return [`- ${head.filter(Boolean).join(" ")}`, ...below.map((line) => `  - ${inline(line)}`)].join("\n");
}

/** Writes the parts of one report, and leaves out the changes for which it has no room. */
class Page {
  readonly #report: Report;
  #room = longestReport;
  leftOut = 0;

  constructor(report: Report) {
    this.#report = report;
  }

  fitting(text: string): string[] {
    if (text.length > this.#room) return [];
    this.#room -= text.length + 2;
    return [text];
  }

  #list(changes: readonly Change[]): string[] {
    const entries = changes.flatMap((change) => this.fitting(entry(change, this.#report)));
    this.leftOut += changes.length - entries.length;
    return entries.length > 0 ? [entries.join("\n")] : [];
  }

  #sections(changes: readonly Change[]): string[] {
    return [...groupBy(changes, (change) => change.section ?? change.subject)].flatMap(([section, list]) => {
      const title = this.fitting(`#### ${inline(section)}`);
      if (title.length === 0) this.leftOut += list.length;
      const entries = title.length > 0 ? this.#list(list) : [];
      return entries.length > 0 ? [...title, ...entries] : [];
    });
  }

  tier(tier: Tier, changes: readonly Change[]): string[] {
    const prose = changes.filter(isProse);
    const support = changes.filter((change) => change.area === "support");
    const wire = changes.filter((change) => !isProse(change) && change.area !== "support");
    const isLong = tier !== "breaking" && prose.length > mostUnfolded;
    const foldsSupport = tier === "compatible" && support.length > mostUnfolded;
    const blocks = [`### ${tierTitles[tier]} (${changes.length})`, ...this.#list(wire)];
    const rows = this.#list(support);
    if (foldsSupport) blocks.push(...folded(`Support changes in ${counted(support.length, "row")}`, rows));
    else if (rows.length > 0) blocks.push("**Support**", ...rows);
    if (!isLong) return [...blocks, ...this.#sections(prose)];
    const digest = tier === "review" ? digestOf(prose).flatMap((block) => this.fitting(block)) : [];
    const summary = `All ${prose.length} changes in rules and behaviour, with their sentences and ids`;
    return [...blocks, ...digest, ...folded(summary, this.#sections(prose))];
  }
}

const folded = (summary: string, blocks: string[]) =>
  blocks.length > 0 ? [`<details><summary>${summary}</summary>`, ...blocks, "</details>"] : [];

export function formatMarkdown(report: Report): string {
  const page = new Page(report);
  const blocks = [
    "## Spec changes",
    `**${summaryLine(report)}**`,
    inline(`From ${code(report.old)} to ${code(report.next)}.`),
    ...unusedWaivers(report).flatMap((id) => page.fitting(`**${inline(unusedWaiverLine(id))}**`)),
    ...tiersOf(report).flatMap(({ tier, changes }) => page.tier(tier, changes)),
  ];
  const rest = `There was no room for ${counted(page.leftOut, "more change")}. The other formats list them all.`;
  return [...blocks, ...(page.leftOut > 0 ? [rest] : [])].join("\n\n");
}
