import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { resolveBeside } from "@extgen/sdk/server";
import writeFileAtomic from "write-file-atomic";
import type { Snapshot } from "../shared/contract.js";
import { UserError } from "../shared/user-error.js";
import { orSay } from "./plain-errors.js";

/** A table travels in one tool result, and hosts limit those. An opened file doesn't pass through here. */
export const maxTableBytes = 256 * 1024;

const isTableName = (name: string): boolean => /^[^./\\][^/\\]*\.[ct]sv$/i.test(name);
const versionOf = (data: string | Buffer): string => createHash("sha256").update(data).digest("hex");
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

function assertFits(name: string, bytes: number): void {
  if (bytes > maxTableBytes) throw new UserError(`${name} is over the limit of ${maxTableBytes / 1024} KiB.`);
}

function snapshotOf(name: string, path: string): Snapshot {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new UserError(`There is no table called ${name}.`);
  assertFits(name, stats.size);
  const bytes = readFileSync(path);
  const version = versionOf(bytes);
  try {
    return { text: utf8.decode(bytes), version, writable: (stats.mode & 0o200) !== 0 };
  } catch (cause) {
    throw new UserError(`${name} is not UTF-8 text. In a spreadsheet program, save it as “CSV UTF-8”.`, {
      cause,
    });
  }
}

/** The tables in one folder, given by its absolute path. */
export class Library {
  constructor(private readonly folder: string) {}

  async names(): Promise<string[]> {
    const entries = await orSay("The tables can't be listed", () =>
      readdir(this.folder, { withFileTypes: true }),
    );
    return entries.flatMap((entry) => (entry.isFile() && isTableName(entry.name) ? [entry.name] : [])).sort();
  }

  /** Never outside the folder, not through a link either. */
  async pathOf(name: string): Promise<string> {
    if (!isTableName(name))
      throw new UserError(`${JSON.stringify(name)} is not the name of a .csv or .tsv file.`);
    return orSay(`${name} is not a file in the folder of tables`, () =>
      resolveBeside(join(this.folder, name), name),
    );
  }

  async read(name: string): Promise<Snapshot> {
    return orSay(`${name} can't be read`, async () => snapshotOf(name, await this.pathOf(name)));
  }

  /** Writes only over the `version` that was edited. */
  async save(name: string, text: string, version: string) {
    assertFits(name, Buffer.byteLength(text));
    const path = await this.pathOf(name);
    // Synchronous inside, so that no other call comes between the comparison and the write.
    return orSay(`${name} can't be saved`, async () => {
      const current = snapshotOf(name, path);
      if (!current.writable) throw new UserError(`${name} is read-only.`);
      if (current.version !== version) return { outcome: "conflict", version: current.version } as const;
      writeFileAtomic.sync(path, text);
      return { outcome: "saved", version: versionOf(text) } as const;
    });
  }

  async create(name: string, text: string): Promise<void> {
    assertFits(name, Buffer.byteLength(text));
    const path = await this.pathOf(name);
    await orSay(`${name} can't be created`, () => writeFile(path, text, { flag: "wx" }));
  }
}
