import { dirname, sep } from "node:path";
import { printable } from "../diagnostics/format.js";
import { Reporter } from "../diagnostics/reporter.js";
import type { Extract } from "../model/facts.js";
import { packagePath } from "../package-root.js";
import { type BundledSpec, bundledSpecs, specNamed, supplementFiles } from "../spec/bundled.js";
import { readCandidate } from "../spec/candidate.js";
import { isAddress, withoutSecrets } from "../spec/download.js";
import { linkVersion, loadBundledSpecs, versionOf } from "../spec/load.js";
import { type Pin, pinnedTextFile, readPin, readPinnedExtract, sha256Of, writePin } from "../spec/pin.js";
import { readDocument } from "../spec/read-document.js";
import { recite } from "../spec/recite.js";
import { writePackages } from "./generate.js";
import type { ReportFormat } from "./options.js";
import { printDiagnostics } from "./report.js";
import { counted } from "../text/wording.js";
import { note, progress, say } from "./terminal.js";
import type { UpdateOptions } from "./update-command.js";

const isInstalled = (): boolean => packagePath().split(sep).includes("node_modules");

/** The pinned version, with its sentences if they are at hand. */
function oldSide(spec: BundledSpec, pin: Pin | undefined, committed: Extract): Extract {
  const file = pinnedTextFile(spec, pin);
  return (file && readDocument(file, new Reporter(), committed)) || committed;
}

async function showDiff(name: string, old: Extract, next: Extract, source: string, format: ReportFormat) {
  progress("Comparing");
  const changes = (await import("../diff/index.js")).diffSpecs(old, next);
  const { formatReport } = await import("../diff/report/index.js");
  say(formatReport({ changes, old: `${name} as pinned`, next: source }, format).trimEnd());
  return changes;
}

/** Goes with a report for people, and beside one for machines. */
function listSupplements(spec: BundledSpec, { diagnostics }: Reporter, format: ReportFormat): void {
  const lines = supplementFiles(spec).flatMap((file) => {
    const found = diagnostics.filter(({ at }) => at?.source.file === file);
    const codes = [...new Set(found.map(({ code }) => code))].join(", ");
    return found.length > 0 ? [`- ${printable(file)}: ${counted(found.length, "place")} (${codes})`] : [];
  });
  const print = format === "text" || format === "markdown" ? say : note;
  if (lines.length > 0) print(`\nSupplements that need a look:\n\n${lines.join("\n")}\n`);
}

/** Resolves to whether a dry run has findings. */
export async function update(
  name: string,
  given: string | undefined,
  options: UpdateOptions,
  reporter: Reporter,
): Promise<boolean> {
  const { project, cached, format } = options;
  const spec = specNamed(bundledSpecs(reporter, project), name, reporter);
  const pin = spec && readPin(spec, reporter);
  const previous = spec && readPinnedExtract(spec, reporter);
  if (!spec || reporter.failed) return false;
  if (project === undefined && !options.dryRun && isInstalled()) {
    reporter.report("update-in-installed-copy", undefined, {
      folder: spec.folder,
      specs: dirname(spec.folder),
    });
    return false;
  }

  const source = cached ? pinnedTextFile(spec, pin) : (given ?? pin?.address);
  if (source === undefined) {
    const reason = cached
      ? `The pinned text of ${name} is not in the cache`
      : `No address is known for ${name}`;
    reporter.report("update-needs-source", undefined, { name, reason });
    return false;
  }
  const shown = withoutSecrets(source);
  progress(`Reading ${printable(shown)}`);
  const force = options.force || cached || !previous;
  const candidate = await readCandidate({ name, source, previous, force: options.force || cached }, reporter);
  if (!candidate) return false;

  const sha256 = sha256Of(candidate.bytes);
  const old = previous && (sha256 === pin?.sha256 ? previous : oldSide(spec, pin, previous));
  const changes = old && !cached ? await showDiff(name, old, candidate.extract, shown, format) : [];

  const version = versionOf(candidate.extract);
  if (options.recite) {
    const trial = new Reporter();
    linkVersion(spec, version, trial);
    const lines = recite(supplementFiles(spec), candidate.extract, trial.diagnostics);
    note(`Renewed the citations on ${counted(lines, "line")}.`);
  }
  const linking = new Reporter();
  const linked = linkVersion(spec, version, linking);
  printDiagnostics(reporter);
  printDiagnostics(linking);
  listSupplements(spec, linking, format);
  if (options.dryRun) return changes.length > 0 || linking.diagnostics.length > 0;

  if (linked || force) {
    const isPublic = isAddress(source) && source.split("#")[0] === shown;
    const address = options.address ?? (isPublic ? source : pin?.address);
    writePin(spec, candidate.bytes, candidate.extract, address);
    if (isAddress(source) && !isPublic && address !== source && !options.address)
      note("The URL may hold a secret, so it was not remembered. To remember it, add --address URL.");
    note(`Pinned ${name} at ${sha256.slice(0, 12)}.`);
  }
  reporter.diagnostics.push(...linking.diagnostics);
  if (!linked) {
    note(
      force
        ? "Mend the errors above, then generate."
        : "Nothing was changed. To pin it now and mend the errors afterwards, add --force.",
    );
    return false;
  }
  const specs = loadBundledSpecs(reporter, { project, loaded: linked });
  if (!reporter.failed) await writePackages(specs, options.out, reporter);
  if (!options.recite && linking.diagnostics.some(({ code }) => code === "statement-reworded"))
    note(
      `Once you have read the reworded sentences, \`extgen update ${name} --recite\` renews their citations.`,
    );
  if (spec.config.behaviour?.length && changes.some(({ severity }) => severity === "breaking"))
    note(
      "Hand-written code may rest on what broke. `npm run build` lists the places that no longer compile.",
    );
  return false;
}
