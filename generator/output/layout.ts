import { entryPoints } from "../emit/packages/entry-points.js";
import type { SpecConfig } from "../spec/spec.js";

/** The writer's own folder: its lock, its staged files and the manifests of what is not committed. */
export const stateFolder = ".extgen";

/** Each group of files is replaced as a whole, and has a manifest of its own. */
export const manifests = {
  /** All that derives from the specs. It is committed, and `--check` compares it. */
  derived: ".extgen-manifest.json",
  /** Hand-written behaviour from `templates/`. */
  copies: `${stateFolder}/copies.json`,
  /** Tests made from upstream's examples. */
  examples: `${stateFolder}/examples.json`,
} as const;

export type Group = keyof typeof manifests;

export const exampleTestsFolder = "sdk/test/upstream";

/** The folders of `templates/` that go with these specs. */
export function behaviourFolders(configs: readonly SpecConfig[], entries = entryPoints): string[] {
  const shared = entries.filter(({ copied }) => copied).map(({ subpath }) => `sdk/${subpath}`);
  return [...new Set([...shared, ...configs.flatMap((config) => config.behaviour ?? [])])].sort();
}

/** Where the folder `sdk/x` of `templates/` stands in the output. */
export const copyFolder = (folder: string): string => folder.replace("/", "/src/");

/** Paths that are made on each machine, and so are neither committed nor checked. */
export const localPaths = (configs: readonly SpecConfig[]): string[] => [
  stateFolder,
  exampleTestsFolder,
  "sdk/dist",
  ...behaviourFolders(configs).map(copyFolder),
];
