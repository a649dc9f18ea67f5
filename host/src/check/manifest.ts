import { readFile, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { HostError, isRecord, messageOf, rawSlot } from "@extgen/sdk/internal";
import { slots } from "@extgen/sdk/openai";
import type { Feature } from "./features.js";
import { strayManifestKeys } from "./stray-keys.js";

const maxBytes = 1024 * 1024;

async function readManifest(file: string): Promise<Record<string, unknown>> {
  const found = await stat(file);
  if (!found.isFile() || found.size > maxBytes) throw new Error("It must be a file of at most 1 MiB.");
  const manifest: unknown = JSON.parse(new TextDecoder().decode(await readFile(file)));
  if (!isRecord(manifest)) throw new Error("It must hold a JSON object.");
  return manifest;
}

/** A manifest in a hidden folder, such as `.plugin/`, describes the folder above. */
function rootOf(file: string): string {
  const folder = dirname(resolve(file));
  return basename(folder).startsWith(".") ? dirname(folder) : folder;
}

const unreadable = (file: string) => (cause: unknown) => {
  const message = `Can't use the plugin manifest ${JSON.stringify(file)}. ${messageOf(cause)}`;
  throw new HostError("invalid-options", message, { cause });
};

/** A plugin's manifest, unchecked, and the folder where its paths start. */
export async function readPlugin(file: string, root = rootOf(file)) {
  return { manifest: await readManifest(file).catch(unreadable(file)), root };
}

/** The onboarding that a plugin's manifest declares, if any. */
export async function manifestFeatures(file: string, pluginRoot?: string): Promise<Feature[]> {
  const { manifest, root } = await readPlugin(file, pluginRoot);
  const strays = strayManifestKeys(manifest);
  if (strays.length === 0 && rawSlot(slots.onboarding, manifest) === undefined) return [];
  const { lintPlugin } = await import("@extgen/sdk/server");
  const findings = await lintPlugin(root, manifest).catch(unreadable(file));
  return [{ extension: "onboarding", findings: [...strays, ...findings] }];
}
