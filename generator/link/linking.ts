import type { Reporter } from "../diagnostics/reporter.js";
import type { Extract } from "../model/facts.js";
import type { Citations } from "./citations.js";
import type { Supplements } from "./supplements.js";

/** What every step of linking reads. */
export interface Linking {
  /** The name of the spec. */
  name: string;
  extract: Extract;
  supplements: Supplements;
  citations: Citations;
  reporter: Reporter;
}
