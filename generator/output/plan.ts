import { join } from "node:path";
import type { Reporter } from "../diagnostics/reporter.js";
import type { Files } from "../emit/files.js";
import { originalOfEdited, sameCode } from "./copy-header.js";
import { type Group, manifests } from "./layout.js";
import { manifestText, readManifest } from "./manifest.js";
import { Survey } from "./survey.js";

/** The files of each group. A group that is left out stays as it is. */
export type Output = Partial<Record<Group, Files>>;

/** What to do to the folder, in this order. */
export interface Plan {
  /** Manifests that list both the old and the new files, so that a killed run leaves no file unclaimed. */
  claims: Files;
  /** Before the writes: where case is ignored, an old name and a new one may be the same file. */
  removals: string[];
  writes: Files;
  manifests: Files;
}

const groups: Group[] = ["derived", "copies", "examples"];

/** Touches nothing. The plan is only good if nothing was reported. */
export function planOutput(folder: string, output: Output, reporter: Reporter): Plan {
  const survey = new Survey(folder, reporter);
  const refuse = (path: string) =>
    reporter.report("output-not-ours", undefined, { path: join(folder, path) });
  const listed = groups.map((group) => {
    const entry = survey.entryAt(manifests[group]);
    if (entry === "folder") refuse(manifests[group]);
    return { group, old: entry === "file" ? readManifest(folder, group, reporter) : [] };
  });
  const owned = new Set(listed.flatMap(({ old }) => old));
  const kept = new Set(listed.flatMap(({ group, old }) => [...(output[group]?.keys() ?? old)]));
  const plan: Plan = {
    claims: new Map(),
    removals: [...owned].filter((path) => !kept.has(path) && survey.entryAt(path) === "file"),
    writes: new Map(),
    manifests: new Map(),
  };
  if (reporter.failed) return plan;

  for (const { group, old } of listed) {
    const files = output[group];
    if (!files) continue;
    for (const [path, text] of files) {
      const entry = survey.entryAt(path);
      if (entry === "blocked" || survey.holds(path, text)) continue;
      if (entry === "absent" || (entry === "file" && owned.has(path))) plan.writes.set(path, text);
      else refuse(path);
    }
    const claim = manifestText([...old, ...files.keys()]);
    const manifest = manifestText(files.keys());
    if (!survey.holds(manifests[group], claim)) plan.claims.set(manifests[group], claim);
    if (manifest !== claim) plan.manifests.set(manifests[group], manifest);
  }
  for (const path of [...plan.removals, ...plan.writes.keys()]) {
    const text = survey.textAt(path) ?? "";
    const original = originalOfEdited(text);
    const isCarriedOver = original && sameCode(text, plan.writes.get(path) ?? "");
    if (original && !isCarriedOver)
      reporter.report("copy-edited", undefined, { path: join(folder, path), original });
  }
  return plan;
}
