import { readFile, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { HostError, isRecord, messageOf } from "@extgen/sdk/internal";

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

export const unreadable = (file: string) => (cause: unknown) => {
  const message = `Can't use the plugin manifest ${JSON.stringify(file)}. ${messageOf(cause)}`;
  throw new HostError("invalid-options", message, { cause });
};

/** A plugin's manifest, unchecked, and the folder where its paths start. */
export async function readPlugin(file: string, root = rootOf(file)) {
  return { manifest: await readManifest(file).catch(unreadable(file)), root };
}
