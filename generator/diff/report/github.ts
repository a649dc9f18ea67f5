import { relative } from "node:path";
import type { Change } from "../change.js";
import {
  detailLines,
  notComparedLine,
  type Report,
  summaryLine,
  tiersOf,
  tierTitles,
  unusedWaiverLine,
  unusedWaivers,
  victimsLine,
} from "./report.js";
import { quoteLines } from "./sentences.js";
import { plain } from "./text.js";

const levels = { breaking: "error", review: "warning", compatible: "notice", waived: "notice" };

const escapeData = (text: string) => text.replace(/[%\r\n]/g, encodeURIComponent);
const escapeProperty = (text: string) => text.replace(/[%\r\n:,]/g, encodeURIComponent);

function command(level: string, properties: Record<string, string | number>, lines: string[]): string {
  const settings = Object.entries(properties).map(
    ([key, value]) => `${key}=${escapeProperty(plain(`${value}`))}`,
  );
  return `::${level} ${settings.join()}::${escapeData(lines.map((line) => plain(line)).join("\n"))}`;
}

/** Only the new document is in the pull request, so what is gone has no place. */
function placeOf({ at }: Pick<Change, "at">, { next }: Report): Record<string, string | number> {
  const inside = at && !relative(next, at.source.file).startsWith("..");
  return inside ? { file: at.source.file.replace(/^\.\//, ""), line: at.line } : {};
}

export function formatGithub(report: Report): string {
  const annotations = tiersOf(report).flatMap(({ tier, changes }) =>
    changes.map((change) => {
      const title = `${tierTitles[tier]}: ${change.subject}`;
      return command(levels[tier], { ...placeOf(change, report), title }, [
        [change.message, victimsLine(change)].join(" ").trim(),
        ...detailLines(change, report),
        ...quoteLines(change),
        `Id: ${change.id}`,
      ]);
    }),
  );
  const unused = unusedWaivers(report).map((id) =>
    command("error", { title: "Unused waiver" }, [unusedWaiverLine(id)]),
  );
  const unread = (report.notCompared ?? []).map((part) =>
    command("notice", { ...placeOf(part, report), title: `Not compared: ${part.subject}` }, [
      notComparedLine(part),
    ]),
  );
  return [...unused, ...annotations, ...unread, summaryLine(report)].join("\n");
}
