import { dirname, sep } from "node:path";
import { printable } from "../diagnostics/format.js";
import { Reporter } from "../diagnostics/reporter.js";
import type { Extract } from "../model/facts.js";
import { packagePath } from "../package-root.js";
import { type BundledSpec, bundledSpecs, specNamed, supplementFiles } from "../spec/bundled.js";
import { printOutline } from "../outline/print.js";
import { verifyOutline } from "../outline/verify.js";
import { cachedText, downloadPinned, withQuotes, writeCache } from "../spec/cache.js";
import { readCandidate } from "../spec/candidate.js";
import { isAddress, withoutSecrets } from "../spec/download.js";
import { linkUpstream, loadBundledSpecs } from "../spec/load.js";
import { outlineFile, outlineRemark, readSpecFile } from "../spec/outline-file.js";
import { isEdited, type Pin, readPin, sha256Of, writePin } from "../spec/pin.js";
import { addressAt, namesRevision, revisionOf } from "../spec/revision.js";
import { recite } from "../spec/recite.js";
import { writePackages } from "./generate.js";
import type { ReportFormat } from "./options.js";
import { printDiagnostics } from "./report.js";
import { counted } from "../text/wording.js";
import { note, progress, say } from "./terminal.js";
import type { UpdateOptions } from "./update-command.js";

const isInstalled = (): boolean => packagePath().split(sep).includes("node_modules");

const originOf = (source = "") =>
  isAddress(source) && URL.canParse(source) ? new URL(source).origin : undefined;

/** The pinned text from the cache, or else from upstream when the update goes there anyway. */
async function pinnedText(
  spec: BundledSpec,
  pin: Pin | undefined,
  given: string | undefined,
  reporter: Reporter,
) {
  const goesUpstream = given === undefined || originOf(given) === originOf(pin?.address);
  return cachedText(spec, pin) ?? (goesUpstream ? await downloadPinned(pin, reporter) : undefined);
}

/** What to read, and its commit. A branch is resolved first, so that the text is that of the commit. */
async function resolved(source: string, revision: string | undefined) {
  revision ??= await revisionOf(source);
  if (!revision && namesRevision(source))
    note("GitHub did not name the commit, so the pin has only the hash.");
  return { source: addressAt(source, revision), revision };
}

async function showDiff(
  spec: BundledSpec,
  old: Extract,
  next: Extract,
  source: string,
  format: ReportFormat,
) {
  progress("Comparing");
  const changes = (await import("../spec/diff-update.js")).diffUpdate(spec, old, next);
  const { formatReport } = await import("../diff/report/index.js");
  const notCompared = (await import("../diff/unread.js")).notCompared(old, next);
  say(formatReport({ changes, notCompared, old: `${spec.name} as pinned`, next: source }, format).trimEnd());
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

/** The address to remember. One that may hold a secret is remembered only on request. */
function addressFor(
  given: string | undefined,
  pin: Pin | undefined,
  { address }: UpdateOptions,
): string | undefined {
  if (address ?? (given === undefined || !isAddress(given))) return address ?? pin?.address;
  if (given?.split("#")[0] === withoutSecrets(given ?? "")) return given;
  if (given !== pin?.address)
    note("The URL may hold a secret, so it was not remembered. To remember it, add --address URL.");
  return pin?.address;
}

/** The document that is offered, and the version that it follows. */
async function readVersions(
  spec: BundledSpec,
  pin: Pin | undefined,
  given: string | undefined,
  options: UpdateOptions,
  reporter: Reporter,
) {
  const { name } = spec;
  const { cached, force } = options;
  const pinned = readSpecFile(spec, reporter);
  if (reporter.failed) return undefined;
  // The old text only makes the report better, unless it is the very text to read.
  const old = await pinnedText(spec, pin, given, cached ? reporter : new Reporter());
  const offered = cached ? old?.source : (given ?? pin?.address);
  if (offered === undefined) {
    const reason = cached
      ? `The pinned text of ${name} is not in the cache or at its address`
      : `No address is known for ${name}`;
    reporter.report("update-needs-source", undefined, { name, reason });
    return undefined;
  }
  const { source, revision } = await resolved(
    offered,
    options.revision ?? (cached ? pin?.revision : undefined),
  );
  progress(`Reading ${printable(withoutSecrets(source))}`);
  const previous = pinned && withQuotes(pinned, old);
  const next = await readCandidate({ name, source, previous, force: force || cached }, reporter);
  if (!next) return undefined;
  const sha256 = sha256Of(next.bytes);
  return {
    ...next,
    previous,
    source,
    sha256,
    revision: revision ?? (sha256 === pin?.sha256 ? pin.revision : undefined),
  };
}

function renewCitations(spec: BundledSpec, extract: Extract): void {
  const trial = new Reporter();
  linkUpstream(spec, extract, trial);
  note(
    `Renewed the citations on ${counted(recite(supplementFiles(spec), extract, trial.diagnostics), "line")}.`,
  );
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
  if (!spec || reporter.failed) return false;
  if (project === undefined && !options.dryRun && isInstalled()) {
    reporter.report("update-in-installed-copy", undefined, {
      folder: spec.folder,
      specs: dirname(spec.folder),
    });
    return false;
  }
  const read = await readVersions(spec, pin, given, options, reporter);
  if (!read) return false;
  const { previous, extract, bytes, sha256, revision } = read;
  const changes =
    previous && !cached ? await showDiff(spec, previous, extract, withoutSecrets(read.source), format) : [];

  if (options.recite) renewCitations(spec, extract);
  const linking = new Reporter();
  const linked = linkUpstream(spec, extract, linking);
  const outline = printOutline(extract, { remark: outlineRemark, model: linked?.model });
  verifyOutline(outline, extract, linking);
  printDiagnostics(reporter);
  printDiagnostics(linking);
  listSupplements(spec, linking, format);
  if (options.dryRun) return changes.length > 0 || linking.diagnostics.length > 0;

  if (!options.force && isEdited(spec, pin, [outline, bytes.toString()])) {
    reporter.report("outline-edited", undefined, { file: outlineFile(spec) });
    return false;
  }
  const force = options.force || cached || !previous;
  if (linked || force) {
    writeCache(spec, bytes);
    writePin(spec, { address: addressFor(given, pin, options), revision, sha256 }, outline, extract);
    note(
      `Pinned ${name} at ${(revision ?? sha256).slice(0, 12)}, and wrote ${printable(outlineFile(spec))}.`,
    );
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
