import { groupBy } from "../../collections.js";
import type { Change } from "../change.js";
import { code, counted } from "../wording.js";
import { inline } from "./markdown-text.js";
import {
  detailLines,
  isProse,
  type Report,
  subjectLine,
  summaryLine,
  tiersOf,
  tierTitles,
  unusedWaiverLine,
  unusedWaivers,
  victimsLine,
} from "./report.js";

/** GitHub refuses a comment of more than 65,536 characters. */
const longestReport = 60_000;

function entry(change: Change, report: Report): string {
  const victims = victimsLine(change);
  const head = [`**${inline(subjectLine(change))}**:`, inline(change.message), victims && `**${victims}**`];
  const below = [
    ...detailLines(change, report).map(inline),
    ...(change.sentences?.old ?? []).map((text) => `Was: ${inline(text)}`),
    ...(change.sentences?.new ?? []).map((text) => `Now: ${inline(text)}`),
  ];
  return [`- ${head.join(" ").trim()} <sub>${change.id}</sub>`, ...below.map((line) => `  - ${line}`)].join(
    "\n",
  );
}

export function formatMarkdown(report: Report): string {
  const lines = [
    `## Spec changes`,
    "",
    inline(`From ${code(report.old)} to ${code(report.next)}: ${summaryLine(report)}`),
  ];
  for (const id of unusedWaivers(report)) lines.push("", `**${inline(unusedWaiverLine(id))}**`);
  for (const { tier, changes } of tiersOf(report)) {
    lines.push("", `### ${tierTitles[tier]} (${changes.length})`, "");
    for (const [section, list] of groupBy(changes, (change) =>
      isProse(change) ? (change.section ?? "") : "",
    )) {
      if (section) lines.push("", `#### ${inline(section)}`, "");
      for (const change of list) lines.push(entry(change, report));
    }
  }
  return lines.join("\n");
}
