import { Reporter } from "../diagnostics/reporter.js";
import type { Change } from "../diff/change.js";
import { diffSpecs } from "../diff/index.js";
import { forReview } from "../diff/schema/findings.js";
import type { Extract } from "../model/facts.js";
import type { BundledSpec } from "./bundled.js";
import { linkUpstream } from "./load.js";

const isWidening = ({ area, kind, relation, severity }: Change): boolean =>
  area === "type" && kind === "changed" && relation === "wider" && severity === "breaking";

/** The changes that an update brings. A constraint that only the supplements still state breaks nobody yet. */
export function diffUpdate(spec: BundledSpec, old: Extract, next: Extract): Change[] {
  const changes = diffSpecs(old, next);
  if (!changes.some(isWidening)) return changes;
  const [before, after] = [old, next].map((extract) => linkUpstream(spec, extract, new Reporter())?.model);
  if (!before || !after) return changes;
  const inOutput = diffSpecs(before, after).filter(({ area }) => area === "type");
  const names = new Set<string | undefined>(after.types.map(({ name }) => name));
  const isHeld = (change: Change) =>
    isWidening(change) &&
    names.has(change.subject.split(/[.[]/)[0]) &&
    inOutput.every(({ subject }) => subject !== change.subject);
  return [
    ...changes.filter((change) => change.severity === "breaking" && !isHeld(change)),
    ...changes
      .filter(isHeld)
      .map((change) => forReview(change, "A supplement keeps the validator as it was.")),
    ...changes.filter((change) => change.severity !== "breaking"),
  ];
}
