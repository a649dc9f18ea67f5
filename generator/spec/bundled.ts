import { existsSync, readdirSync } from "node:fs";
import { join, relative } from "node:path";
import * as z from "zod/mini";
import type { Reporter } from "../diagnostics/reporter.js";
import { packagePath } from "../package-root.js";
import { checkSpecName } from "./spec-name.js";
import type { SpecConfig } from "./spec.js";
import { type FileKind, readVersioned } from "./versioned-json.js";

/** A folder of `spec/` that has a `spec.json`. */
export interface BundledSpec {
  name: string;
  folder: string;
  /** Holds upstream markdown, named by its hash. Never committed or packed. */
  cache: string;
  config: SpecConfig;
}

const behaviourFolder = z.string().check(z.regex(/^(?:sdk|host)\/[a-z][a-z0-9-]*$/));
const folders = z.array(behaviourFolder);
const pairs = z.record(z.string(), z.string());

const configKind: FileKind<SpecConfig> = {
  name: "spec configuration",
  shape: z.strictObject({
    formatVersion: z.literal(1),
    link: z.optional(z.url()),
    behaviour: z.optional(folders),
    exports: z.optional(z.record(z.string(), folders)),
    subpaths: z.optional(folders),
    extendApp: z.optional(behaviourFolder),
    standard: z.optional(z.boolean()),
    probes: z.optional(z.string()),
    dependencies: z.optional(z.strictObject({ sdk: z.optional(pairs), host: z.optional(pairs) })),
    bin: z.optional(pairs),
  }),
};

/** Release 0.1 also listed the parts of the host package here. */
function withoutHost({
  link,
  behaviour,
  exports,
  subpaths,
  extendApp,
  standard,
  dependencies,
}: SpecConfig): SpecConfig {
  const ofSdk = (folders?: string[]) => folders?.filter((folder) => folder.startsWith("sdk/"));
  return {
    formatVersion: 1,
    link,
    behaviour: ofSdk(behaviour),
    exports,
    subpaths: ofSdk(subpaths),
    extendApp,
    standard,
    dependencies,
  };
}

/** A copy of one of our own spec folders from release 0.1 names the hand-written code of that release. */
function migrated(config: SpecConfig, name: string, reporter: Reporter): SpecConfig {
  const isReleasedCopy = config.behaviour?.some((folder) => folder.startsWith("host/"));
  const present =
    isReleasedCopy && readVersioned(configKind, packagePath("spec", name, "spec.json"), reporter);
  return withoutHost(present ? { ...present, link: config.link } : config);
}

const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder).sort() : []);

/** Diagnostics show paths under it, so it is relative where that is shorter. */
function ownProject(): string {
  const path = relative(".", packagePath());
  return path.startsWith("..") ? packagePath() : path;
}

/** `project` holds `spec/` and `.cache/`. */
export function bundledSpecs(reporter: Reporter, project = ownProject()): BundledSpec[] {
  return readdirSync(join(project, "spec"))
    .sort()
    .flatMap((name) => {
      const folder = join(project, "spec", name);
      const config = readVersioned(configKind, join(folder, "spec.json"), reporter);
      if (!config || !checkSpecName(name, reporter)) return [];
      return [{ name, folder, cache: join(project, ".cache"), config: migrated(config, name, reporter) }];
    });
}

export function specNamed(
  specs: readonly BundledSpec[],
  name: string,
  reporter: Reporter,
): BundledSpec | undefined {
  const spec = specs.find((candidate) => candidate.name === name);
  const known = specs.map((candidate) => candidate.name).join(", ");
  if (!spec) reporter.report("spec-unknown", undefined, { name, known });
  return spec;
}

export function supplementFiles(spec: BundledSpec): string[] {
  const folder = join(spec.folder, "supplements");
  return namesIn(folder)
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));
}
