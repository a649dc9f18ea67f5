import { inspect } from "node:util";
import { groupBy } from "../collections.js";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import { formatDiagnostic } from "../diagnostics/format.js";
import { Reporter } from "../diagnostics/reporter.js";
import { counted } from "../text/wording.js";
import { note } from "./terminal.js";

export const exitCodes = { fine: 0, findings: 1, badInput: 2 } as const;

const mostShown = 200;

/** Prints what has been reported and not yet printed, by file and line, errors last so that they stay in view. */
export function printDiagnostics({ diagnostics }: Reporter): void {
  const fresh = diagnostics.filter((diagnostic) => !printed.has(diagnostic));
  for (const severity of ["warning", "error"] as const) {
    const ofSeverity = fresh.filter((diagnostic) => diagnostic.severity === severity);
    const list = [...groupBy(ofSeverity, ({ at }) => at?.source.file).values()].flatMap((inFile) =>
      inFile.sort((a, b) => (a.at?.line ?? 0) - (b.at?.line ?? 0)),
    );
    for (const diagnostic of list.slice(0, mostShown)) note(`${formatDiagnostic(diagnostic)}\n`);
    if (list.length > mostShown) note(`… and ${counted(list.length - mostShown, `more ${severity}`)}.\n`);
  }
  for (const diagnostic of fresh) printed.add(diagnostic);
}

const printed = new WeakSet<Diagnostic>();

/** Turns anything thrown into a diagnostic. */
export function reportThrown(error: unknown, reporter: Reporter): void {
  if (process.env.EXTGEN_DEBUG) note(inspect(error));
  const fromSystem = error instanceof Error && "syscall" in error;
  const reason = error instanceof Error ? error.message : String(error);
  reporter.report(fromSystem ? "system-error" : "internal-error", undefined, { reason });
}

/** Runs a command, prints its diagnostics together, and sets the exit code. `work` says whether it has findings. */
export async function runCommand(work: (reporter: Reporter) => Promise<boolean>): Promise<void> {
  const reporter = new Reporter();
  const findings = await work(reporter).catch((error: unknown) => reportThrown(error, reporter));
  printDiagnostics(reporter);
  if (reporter.failed) process.exitCode = exitCodes.badInput;
  else process.exitCode = findings ? exitCodes.findings : exitCodes.fine;
}
