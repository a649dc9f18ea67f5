import type { Change } from "./change.js";

export type Bump = "none" | "patch" | "minor" | "major";

/** The semver step for a package made from the spec. A waiver lets a change through, but it still counts here. */
export function bumpOf(changes: readonly Change[]): Bump {
  if (changes.some((change) => change.severity === "breaking")) return "major";
  const isNews = ({ severity, kind, area }: Change) =>
    severity === "review" || kind === "added" || kind === "deprecated" || area === "support";
  if (changes.some(isNews)) return "minor";
  return changes.length > 0 ? "patch" : "none";
}
