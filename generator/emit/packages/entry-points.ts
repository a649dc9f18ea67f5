import type { PackageName, Spec } from "../../spec/spec.js";

/** The folders of a package's `src/` that are subpaths of it. */
export function subpathsOf(specs: readonly Spec[], name: PackageName): string[] {
  const configured = specs
    .flatMap(({ config }) => config.subpaths ?? [])
    .filter((folder) => folder.startsWith(`${name}/`))
    .map((folder) => folder.slice(name.length + 1));
  const always = name === "sdk" ? [...specs.map(({ model }) => model.name), "app", "server", "runtime"] : [];
  return [...new Set([...always, ...configured])];
}

export interface PackageCommand {
  name: string;
  /** A committed file, since npm links a command only if its file exists when it installs. */
  shim: string;
  /** The compiled module, from the shim. */
  module: string;
}

export function commandsOf(specs: readonly Spec[]): PackageCommand[] {
  const modules = new Map(specs.flatMap(({ config }) => Object.entries(config.bin ?? {})));
  return [...modules].map(([name, module]) => ({
    name,
    shim: `bin/${name}.js`,
    module: `../dist/${module.replace(/\.ts$/, ".js")}`,
  }));
}
