import { rawSlot } from "@extgen/sdk/internal";
import { slots } from "@extgen/sdk/openai";
import { readPlugin, unreadable } from "../../check/manifest.js";
import type { Feature } from "./feature-rows.js";
import { unreadManifestKeys } from "./unread-keys.js";

/** The onboarding that a plugin's manifest declares, if any. */
export async function manifestFeatures(file: string, pluginRoot?: string): Promise<Feature[]> {
  const { manifest, root } = await readPlugin(file, pluginRoot);
  const unknown = unreadManifestKeys(manifest);
  if (unknown.length === 0 && rawSlot(slots.onboarding, manifest) === undefined) return [];
  const { lintPlugin } = await import("@extgen/sdk/server");
  const findings = await lintPlugin(root, manifest).catch(unreadable(file));
  return [{ extension: "onboarding", findings: [...unknown, ...findings] }];
}
