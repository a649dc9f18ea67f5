import type { Position } from "../../diagnostics/diagnostic.js";
import { bumpOf } from "../bump.js";
import { type Report, unusedWaivers } from "./report.js";

const placeOf = (at: Position | undefined) => at && { file: at.source.file, line: at.line };

export function formatJson(report: Report): string {
  const changes = report.changes.map(({ at, ...change }) => ({
    ...change,
    at: placeOf(at),
    waived: report.waivers?.get(change.id),
  }));
  const notCompared = report.notCompared?.length
    ? report.notCompared.map((part) => ({ ...part, at: placeOf(part.at) }))
    : undefined;
  const unused = report.waivers && unusedWaivers(report);
  const text = JSON.stringify(
    { bump: bumpOf(report.changes), changes, notCompared, unusedWaivers: unused },
    null,
    2,
  );
  // JSON leaves these raw, and a terminal or a CI log would obey them.
  return text.replace(
    /[\u007f-\u009f\u2028\u2029\p{Bidi_Control}]|#(?=#\[)/gu,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
