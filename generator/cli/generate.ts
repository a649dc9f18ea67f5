import { join } from "node:path";
import colors from "picocolors";
import { printable } from "../diagnostics/format.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { emitAll } from "../emit/index.js";
import { defaultIdentity, type PackageIdentity } from "../emit/packages/identity.js";
import { guardBundledOutput } from "../output/bundled-output.js";
import { checkOutput } from "../output/check.js";
import { emitOutput } from "../output/emit-output.js";
import { localPaths } from "../output/layout.js";
import { writeOutput } from "../output/write.js";
import { type LoadedSpec, loadBundledSpecs, loadOwnSpec } from "../spec/load.js";
import { type GenerateOptions, specsAmong } from "./generate-command.js";
import { defaultOut } from "./options.js";
import { printDiagnostics } from "./report.js";
import { counted, listed } from "../text/wording.js";
import { note, progress, say } from "./terminal.js";

function loadBundled({ project, spec: files }: GenerateOptions, reporter: Reporter): LoadedSpec[] {
  return loadBundledSpecs(reporter, {
    project,
    files,
    onStart: (name) => progress(`Reading ${name}`),
  });
}

function loadOwn(files: readonly string[], options: GenerateOptions, reporter: Reporter): LoadedSpec[] {
  const taken = new Set<string>();
  return specsAmong(files, options).flatMap((paths) => {
    progress(`Reading ${printable(paths.join(", "))}`);
    const spec = loadOwnSpec(paths, reporter, { name: options.name, supplements: options.supplement, taken });
    if (spec) taken.add(spec.model.name);
    return spec ?? [];
  });
}

async function check(
  specs: readonly LoadedSpec[],
  out: string,
  reporter: Reporter,
  identity: PackageIdentity,
): Promise<boolean> {
  progress("Comparing");
  const local = localPaths(specs.map((spec) => spec.config));
  const differences = checkOutput(out, await emitAll(specs, identity), local, reporter);
  const warnings = reporter.diagnostics.length;
  printDiagnostics(reporter);
  if (reporter.failed) return false;
  for (const { kind, path } of differences)
    say(`${colors.yellow(kind.padEnd(8))}${printable(join(out, path))}`);
  if (differences.length > 0) {
    say(
      `${counted(differences.length, "difference")}. Generate again, and remove any stray file that remains.`,
    );
  } else
    say(
      `${printable(out)} is up to date${warnings ? `, but ${counted(warnings, "warning")} must be settled` : ""}.`,
    );
  return differences.length > 0 || warnings > 0;
}

export async function writePackages(
  specs: readonly LoadedSpec[],
  out: string,
  reporter: Reporter,
  identity?: PackageIdentity,
): Promise<void> {
  progress("Generating");
  const output = await emitOutput(specs, identity);
  progress("Writing");
  const result = await writeOutput(out, output, reporter);
  printDiagnostics(reporter);
  if (!result) return note("Nothing was written.");
  const total = Object.values(output).reduce((sum, files) => sum + files.size, 0);
  const names = listed(specs.map((spec) => spec.model.name));
  const warnings = reporter.diagnostics.length ? `, ${counted(reporter.diagnostics.length, "warning")}` : "";
  const changes = `${result.written} written, ${result.removed} removed${warnings}`;
  say(`${colors.green("Generated")} ${names} in ${printable(out)}: ${counted(total, "file")}, ${changes}.`);
}

/** Resolves to whether there are findings. */
export async function generate(
  files: readonly string[],
  options: GenerateOptions,
  reporter: Reporter,
): Promise<boolean> {
  const specs = files.length > 0 ? loadOwn(files, options, reporter) : loadBundled(options, reporter);
  const out = options.out ?? defaultOut;
  if (files.length > 0 && !reporter.failed)
    guardBundledOutput(
      out,
      specs.map(({ model }) => model.name),
      reporter,
    );
  const identity = {
    name: options.package ?? defaultIdentity.name,
    version: options.packageVersion ?? defaultIdentity.version,
  };
  if (reporter.failed) {
    printDiagnostics(reporter);
    note("Nothing was written.");
  } else if (options.check) return check(specs, out, reporter, identity);
  else await writePackages(specs, out, reporter, identity);
  return false;
}
