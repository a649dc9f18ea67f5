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

/** The build sets this, since emitting it anew would double the time that a small spec takes. */
declare const BUILT_STANDARD_HALF: StandardHalf | undefined;

let half: Promise<StandardHalf> | undefined;

/** For a package that lacks the spec of MCP Apps, the half that extgen's own copy gives. */
export const ownStandard = async (): Promise<StandardHalf> =>
  typeof BUILT_STANDARD_HALF === "undefined" ? (half ??= emitOwnStandard()) : BUILT_STANDARD_HALF;
