import { Reporter } from "../../diagnostics/reporter.js";
import { bundledSpecs } from "../../spec/bundled.js";
import { loadBundledSpec } from "../../spec/load.js";
import { emitStandard, type StandardHalf } from "./standard.js";

async function emitOwnStandard(): Promise<StandardHalf> {
  const reporter = new Reporter();
  const spec = bundledSpecs(reporter).find(({ config }) => config.standard);
  const model = spec && loadBundledSpec(spec, reporter)?.model;
  if (!model) throw new Error("The bundled spec of MCP Apps can't be read. `npm run generate` says why.");
  return emitStandard(model, false);
}

let half: Promise<StandardHalf> | undefined;

/**
 * For a package that lacks the spec of MCP Apps, the half that extgen's own copy gives. It is the
 * same for all of them, so the build puts the result in place of this module.
 */
export const ownStandard = (): Promise<StandardHalf> => (half ??= emitOwnStandard());
