import { parse } from "node:path";
import { kebabCase } from "change-case";
import { Reporter } from "../diagnostics/reporter.js";
import { linkSpec } from "../link/index.js";
import { readSource } from "../markdown/read-source.js";
import type { Extract } from "../model/facts.js";
import { withoutProse } from "../model/stored.js";
import { type BundledSpec, bundledSpecs, specNamed, supplementFiles } from "./bundled.js";
import { pinnedTextFile, readPin, readPinnedExtract } from "./pin.js";
import { readDocument } from "./read-document.js";
import { checkSpecName } from "./spec-name.js";
import type { Spec } from "./spec.js";
import { extractText } from "./stored.js";

export interface LoadedSpec extends Spec {
  /** A bundled spec's extract with prose and examples. Absent when its text was not at hand. */
  upstream?: Extract;
}

export interface Version {
  /** Without prose. */
  stored: Extract;
  upstream?: Extract;
}

export const versionOf = (upstream: Extract): Version => ({
  stored: withoutProse(upstream, { positions: true }),
  upstream,
});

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

/** The pinned version of a bundled spec, or `file` in its place. */
export function readVersion(spec: BundledSpec, reporter: Reporter, file?: string): Version | undefined {
  return unlessFailed(reporter, (own) => {
    const committed = readPinnedExtract(spec, own);
    const text = file ?? pinnedTextFile(spec, readPin(spec, own));
    if (own.failed) return undefined;
    if (text === undefined) {
      if (!committed) own.report("spec-not-pinned", undefined, { name: spec.name });
      return committed && { stored: committed };
    }
    const upstream = readDocument(text, own, committed);
    if (!upstream) return undefined;
    if (file === undefined && (!committed || extractText(upstream) !== extractText(committed))) {
      own.report("extract-outdated", undefined, { name: spec.name });
    }
    return versionOf(upstream);
  });
}

/** Prose is never linked, so the output is the same with and without the upstream text. */
export function linkVersion(spec: BundledSpec, version: Version, reporter: Reporter): LoadedSpec | undefined {
  const model = link(spec.name, version.stored, supplementFiles(spec), reporter, spec.config.link);
  return model && { model, config: spec.config, upstream: version.upstream };
}

export interface BundledOptions {
  /** The folder that holds `spec/` and `.cache/`. By default, extgen's own. */
  project?: string;
  /** By spec name, a markdown file to read in place of the pin. */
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
    const version = readVersion(spec, reporter, options.files?.get(spec.name));
    return (version && linkVersion(spec, version, reporter)) ?? [];
  });
}

export interface OwnOptions {
  /** By default, made from the file's name. */
  name?: string;
  supplements?: readonly string[];
  /** The names of the specs that go into the same output. */
  taken?: ReadonlySet<string>;
}

function nameFromFile(file: string): string {
  const name = kebabCase(parse(file).name.normalize("NFKD").replace(/\p{M}/gu, ""));
  return /^\d/.test(name) ? `spec-${name}` : name;
}

/** A user's own spec. Its prose is the user's, so it reaches the output. */
export function loadOwnSpec(
  file: string,
  reporter: Reporter,
  options: OwnOptions = {},
): LoadedSpec | undefined {
  const { name = nameFromFile(file), supplements = [], taken } = options;
  const extract = unlessFailed(reporter, (own) => readDocument(file, own));
  if (!extract || !checkSpecName(name, reporter, taken)) return undefined;
  const model = link(name, extract, supplements, reporter);
  // Every key and method has a type.
  if (model?.types.length === 0) reporter.report("nothing-found", undefined, { file });
  return model && { model, config: { formatVersion: 1 } };
}
