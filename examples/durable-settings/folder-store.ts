import { createHash } from "node:crypto";
import { mkdir, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { SettingsStore } from "@extgen/sdk/server";
import writeFileAtomic from "write-file-atomic";

/** Any text becomes a file name that is safe on every system. */
const nameFor = (text: string): string => createHash("sha256").update(text).digest("hex");

/**
 * Keeps each setting of each caller in a file of its own. An update replaces only the files of the
 * settings that it changes, so any number of processes can share the folder without a lock.
 */
export function folderStore(root: string): SettingsStore {
  async function folderOf(caller: string): Promise<string> {
    const folder = join(root, nameFor(caller));
    await mkdir(folder, { recursive: true, mode: 0o700 });
    return folder;
  }
  return {
    async load(caller) {
      const folder = await folderOf(caller);
      // A file that is still being written has another ending.
      const files = (await readdir(folder)).filter((file) => file.endsWith(".json"));
      const texts = await Promise.all(files.map((file) => readFile(join(folder, file), "utf8")));
      return Object.fromEntries(texts.map((text): [string, unknown] => JSON.parse(text)));
    },
    async save(caller, changes) {
      const folder = await folderOf(caller);
      for (const [name, value] of Object.entries(changes)) {
        await writeFileAtomic(join(folder, `${nameFor(name)}.json`), JSON.stringify([name, value]));
      }
    },
  };
}
