import { basename, normalize, parse, resolve } from "node:path";
import { kebabCase } from "change-case";
import { distinct } from "../collections.js";
import { Reporter } from "../diagnostics/reporter.js";
import { extractSpec } from "../extract/index.js";
import { linkSpec } from "../link/index.js";
import { readSource } from "../markdown/read-source.js";
import type { Extract } from "../model/facts.js";
import { mapFacts } from "../model/map-facts.js";
import { withoutWords } from "../model/stored.js";
import { type BundledSpec, bundledSpecs, specNamed, supplementFiles } from "./bundled.js";
import { readSpecFile } from "./outline-file.js";
import { readDocument } from "./read-document.js";
import { isFolder, readSpecSources, supplementsIn } from "./spec-files.js";
import { checkSpecName } from "./spec-name.js";
import type { Spec } from "./spec.js";

export interface LoadedSpec extends Spec {
  /** The upstream document that stands in for a bundled spec's outline, with its prose and examples. */
  upstream?: Extract;
}

/** Runs one stage, and gives nothing if it reports an error, which would only breed more in the next. */
function unlessFailed<T>(reporter: Reporter, stage: (reporter: Reporter) => T): T | undefined {
  const own = new Reporter();
  const result = stage(own);
  for (const diagnostic of own.diagnostics) reporter.diagnostics.push(diagnostic);
  return own.failed ? undefined : result;
}

function link(
  name: string,
  extract: Extract,
  files: readonly string[],
  reporter: Reporter,
  address?: string,
) {
  const supplements = unlessFailed(reporter, (own) => files.flatMap((file) => readSource(file, own) ?? []));
  return (
    supplements &&
    unlessFailed(reporter, (own) => linkSpec({ name, link: address, extract, supplements }, own))
  );
}

function linkBundled(spec: BundledSpec, extract: Extract, reporter: Reporter): LoadedSpec | undefined {
  // An outline's examples are made from its schemas, so they would test nothing.
  const examples = extract.examples.map((each) =>
    each.origin === "declared" ? { ...each, value: undefined } : each,
  );
  const model = link(spec.name, { ...extract, examples }, supplementFiles(spec), reporter, spec.config.link);
  const shown = model?.examples.filter(({ value }) => value !== undefined) ?? [];
  return model && { model: { ...model, examples: shown }, config: spec.config };
}

/** What the outline of `upstream` gives. Its words stay out of the model, as they stay out of the outline. */
export function linkUpstream(
  spec: BundledSpec,
  upstream: Extract,
  reporter: Reporter,
): LoadedSpec | undefined {
  const linked = linkBundled(spec, mapFacts(upstream, withoutWords), reporter);
  return linked && { ...linked, upstream };
}

/** A bundled spec from its `spec.md`, or as an update to `file` would leave it. */
export function loadBundledSpec(
  spec: BundledSpec,
  reporter: Reporter,
  file?: string,
): LoadedSpec | undefined {
  const extract = unlessFailed(reporter, (own) => {
    const pinned = readSpecFile(spec, own);
    if (file !== undefined) return readDocument(file, own, pinned);
    if (!pinned && !own.failed) own.report("spec-not-pinned", undefined, { name: spec.name });
    return pinned;
  });
  return extract && (file === undefined ? linkBundled : linkUpstream)(spec, extract, reporter);
}

export interface BundledOptions {
  /** The folder that holds `spec/` and `.cache/`. By default, extgen's own. */
  project?: string;
  /** By spec name, a markdown file to read in place of its `spec.md`. */
  files?: ReadonlyMap<string, string>;
  /** One that has been linked already. */
  loaded?: LoadedSpec;
  onStart?: (name: string) => void;
}

/** A spec with an error is left out. */
export function loadBundledSpecs(reporter: Reporter, options: BundledOptions = {}): LoadedSpec[] {
  const specs = bundledSpecs(reporter, options.project);
  const unknown = [...(options.files?.keys() ?? [])].filter((name) => !specNamed(specs, name, reporter));
  if (unknown.length > 0) return [];
  return specs.flatMap((spec) => {
    if (options.loaded?.model.name === spec.name) return options.loaded;
    options.onStart?.(spec.name);
    return loadBundledSpec(spec, reporter, options.files?.get(spec.name)) ?? [];
  });
}

export interface OwnOptions {
  /** By default, made from the file's name. */
  name?: string;
  supplements?: readonly string[];
  /** The names of the specs that go into the same output. */
  taken?: ReadonlySet<string>;
}

function nameFromPath(path: string): string {
  const stem = isFolder(path) ? basename(resolve(path)) : parse(path).name;
  const name = kebabCase(stem.normalize("NFKD").replace(/\p{M}/gu, ""));
  return /^\d/.test(name) ? `spec-${name}` : name;
}

/** A user's own spec, from a file, a folder or several of them. Its prose is the user's, so it reaches the output. */
export function loadOwnSpec(
  input: string | readonly string[],
  reporter: Reporter,
  options: OwnOptions = {},
): LoadedSpec | undefined {
  const paths = [input].flat();
  const [file = ""] = paths;
  const { name = nameFromPath(file), taken } = options;
  const supplements = distinct([
    ...paths.flatMap(supplementsIn),
    ...(options.supplements ?? []).map(normalize),
  ]);
  const extract = unlessFailed(reporter, (own) => {
    const sources = readSpecSources(paths, own, supplements);
    return sources && extractSpec(sources, own);
  });
  if (!extract || !checkSpecName(name, reporter, taken)) return undefined;
  const model = link(name, extract, supplements, reporter);
  // Every key and method has a type.
  if (model?.types.length === 0) reporter.report("nothing-found", undefined, { file });
  return model && { model, config: { formatVersion: 1 } };
}
