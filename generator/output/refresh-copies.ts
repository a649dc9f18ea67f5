import { formatDiagnostic } from "../diagnostics/format.js";
import { Reporter } from "../diagnostics/reporter.js";
import { packagePath } from "../package-root.js";
import { bundledSpecs } from "../spec/bundled.js";
import { behaviourCopies } from "./copies.js";
import { writeOutput } from "./write.js";

/** Brings the behaviour in the repository's `generated/` up to date, for a build or a test run. */
export async function refreshCopies(): Promise<void> {
  const reporter = new Reporter();
  const copies = behaviourCopies(bundledSpecs(reporter).map((spec) => spec.config));
  await writeOutput(packagePath("generated"), { copies }, reporter);
  if (reporter.failed) throw new Error(reporter.diagnostics.map(formatDiagnostic).join("\n"));
}
