import { Reporter } from "../diagnostics/reporter.js";
import { bundledSpecs } from "../spec/bundled.js";
import { readManifest } from "./manifest.js";

/** Refuses to generate only `names` into a folder that holds bundled specs, which would then be removed. */
export function guardBundledOutput(folder: string, names: readonly string[], reporter: Reporter): void {
  // The writer reports a broken manifest.
  const present = new Set(readManifest(folder, "derived", new Reporter()));
  if (present.size === 0) return;
  const lost = bundledSpecs(new Reporter())
    .map(({ name }) => name)
    .filter((name) => present.has(`sdk/models/${name}.json`) && !names.includes(name));
  if (lost.length > 0)
    reporter.report("output-holds-bundled", undefined, { path: folder, names: lost.join(", ") });
}
