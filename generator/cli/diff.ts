import type { DiffOptions } from "./diff-command.js";
import { note, progress, say } from "./terminal.js";
import { printable } from "../diagnostics/format.js";
import { Reporter } from "../diagnostics/reporter.js";
import type { ChangeSeverity } from "../diff/change.js";
import { diffSpecs } from "../diff/index.js";
import { factsOf, readSide } from "../diff/input.js";
import { formatReport } from "../diff/report/index.js";
import { unusedWaivers } from "../diff/report/report.js";
import { notCompared } from "../diff/unread.js";
import { counted } from "../text/wording.js";

const failing: Record<DiffOptions["failOn"], ChangeSeverity[]> = {
  breaking: ["breaking"],
  review: ["breaking", "review"],
  any: ["breaking", "review", "compatible"],
  never: [],
};

/** Prints the report, and says whether it has findings that fail the run. */
export async function runDiff(
  old: string,
  next: string,
  options: DiffOptions,
  reporter: Reporter,
): Promise<boolean> {
  const reading = new Reporter();
  const [oldText, nextText] = [old, next].map((name) => readSide(name, reading));
  if (oldText) progress(`Reading ${printable(old)}`);
  const before = oldText && (await factsOf(oldText, reading));
  if (nextText) progress(`Reading ${printable(next)}`);
  const after = nextText && (await factsOf(nextText, reading));
  const waivers =
    options.waivers === undefined
      ? undefined
      : (await import("../diff/waivers.js")).readWaivers(options.waivers, reading);

  // Warnings about someone else's document would bury the report.
  const shown = reading.diagnostics.filter(({ severity }) => options.verbose ?? severity === "error");
  for (const diagnostic of shown) reporter.diagnostics.push(diagnostic);
  if (!before || !after || reporter.failed) return false;

  progress("Comparing");
  const report = {
    old,
    next,
    changes: diffSpecs(before, after),
    notCompared: notCompared(before, after),
    waivers,
  };
  say(formatReport(report, options.format));
  const hidden = reading.diagnostics.length - shown.length;
  if (hidden > 0)
    note(`\nReading the documents gave ${counted(hidden, "warning")}. Add --verbose to list them.`);
  const fails = report.changes.some(
    ({ id, severity }) => failing[options.failOn].includes(severity) && !waivers?.has(id),
  );
  return fails || unusedWaivers(report).length > 0;
}
