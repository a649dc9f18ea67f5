import { join } from "node:path";
import * as z from "zod/mini";
import type { Reporter } from "../diagnostics/reporter.js";
import { jsonText, readVersioned } from "../spec/versioned-json.js";
import { type Group, manifests } from "./layout.js";

const manifestKind = {
  name: "manifest",
  shape: z.object({ formatVersion: z.literal(1), files: z.array(z.string()) }),
};

/** The paths that extgen generated for a group, and so may replace or remove. */
export function readManifest(folder: string, group: Group, reporter: Reporter): string[] {
  return readVersioned(manifestKind, join(folder, manifests[group]), reporter)?.files ?? [];
}

export const manifestText = (paths: Iterable<string>): string =>
  jsonText({ formatVersion: 1, files: [...new Set(paths)].sort() });
