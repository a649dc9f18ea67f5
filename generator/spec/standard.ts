import { Reporter } from "../diagnostics/reporter.js";
import type { Model } from "../model/model.js";
import { bundledSpecs } from "./bundled.js";
import { loadBundledSpec } from "./load.js";
import type { Spec } from "./spec.js";

let own: Model | undefined;

function loadOwnStandard(): Model {
  const reporter = new Reporter();
  const spec = bundledSpecs(reporter).find(({ config }) => config.standard);
  const model = spec && loadBundledSpec(spec, reporter)?.model;
  if (!model) throw new Error("extgen's own spec of MCP Apps can't be read. Install extgen again.");
  return model;
}

/** The model of MCP Apps itself, which every App client rests on: the one among `specs`, or else extgen's own. */
export const standardModel = (specs: readonly Spec[]): Model =>
  specs.find(({ config }) => config.standard)?.model ?? (own ??= loadOwnStandard());
