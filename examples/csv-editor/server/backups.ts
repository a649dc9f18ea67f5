import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { ExtendedServer } from "@extgen/sdk/server";
import type { ServerContext } from "@modelcontextprotocol/server";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { archiveDays, Backup, FindResult, Nothing, tools } from "../shared/contract.js";
import { orSay } from "./plain-errors.js";
import { readOnly, reply } from "./reply.js";

type PathOf = (table: string, ctx: ServerContext) => Promise<string>;

const Stored = z.object({ backup: Backup, time: z.number(), archivedAt: z.number().optional() });
type Stored = z.infer<typeof Stored>;

function read(file: string): Stored {
  const json: object = JSON.parse(readFileSync(file, "utf8"));
  // The first release stored the edits alone.
  return Stored.parse(
    "text" in json ? { backup: { edits: json, setAside: [] }, time: statSync(file).mtimeMs } : json,
  );
}

const write = (file: string, stored: Stored) => writeFileAtomic.sync(file, JSON.stringify(stored));

/** The backups in a folder. A file that is none, such as one that is still being written, is left alone. */
function* backupsIn(folder: string, except: readonly string[] = []) {
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const [id, file] = [basename(name, ".json"), join(folder, name)];
    if (id === name || except.includes(id)) continue;
    try {
      yield { id, file, ...read(file) };
    } catch (error) {
      console.error(`Skipped ${file}:`, error);
    }
  }
}

const folderOf = (root: string, path: string): string =>
  join(root, createHash("sha256").update(path).digest("hex"));

/** Whether the table at `path` has a backup that is not archived. */
export const hasBackup = (root: string, path: string): boolean =>
  [...backupsIn(folderOf(root, path))].some(({ archivedAt }) => archivedAt === undefined);

/** Keeps unsaved edits under `root`: a folder for each table, and in it a file for each page that edited it. */
export function registerBackups(ext: ExtendedServer, root: string, pathOf: PathOf): void {
  /** `task` is synchronous, so that no other call comes between its reads and its writes. */
  const inFolder = <Result>(table: string, ctx: ServerContext, task: (folder: string) => Result) =>
    orSay("Unsaved edits can't be backed up", async () => {
      return task(folderOf(root, await pathOf(table, ctx)));
    });
  const writes = { readOnlyHint: false, destructiveHint: false, openWorldHint: false };

  ext.registerAppTool(
    tools.keepBackup,
    {
      title: "Keep or drop a page's unsaved edits",
      visibility: ["app"],
      inputSchema: z.object({ table: z.string(), id: z.uuid(), backup: Backup.optional() }),
      outputSchema: Nothing,
      annotations: writes,
    },
    ({ table, id, backup }, ctx) =>
      inFolder(table, ctx, (folder) => {
        const file = join(folder, `${id}.json`);
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        if (backup) write(file, { backup, time: Date.now() });
        else rmSync(file, { force: true });
        return reply(backup ? "Kept." : "Dropped.", {});
      }),
  );

  ext.registerAppTool(
    tools.archiveBackup,
    {
      title: "Archive another page's unsaved edits",
      visibility: ["app"],
      inputSchema: z.object({ table: z.string(), id: z.uuid(), time: z.number() }),
      outputSchema: Nothing,
      annotations: { ...writes, destructiveHint: true },
    },
    ({ table, id, time }, ctx) =>
      inFolder(table, ctx, (folder) => {
        const now = Date.now();
        for (const { id: found, file, ...stored } of backupsIn(folder)) {
          // At another time, its page has written edits that the user has not seen.
          if (found === id && stored.time === time) write(file, { ...stored, archivedAt: now });
          else if (now - (stored.archivedAt ?? now) > archiveDays * 86_400_000) rmSync(file);
        }
        return reply("Archived.", {});
      }),
  );

  ext.registerAppTool(
    tools.findBackup,
    {
      title: "Find unsaved edits",
      visibility: ["app"],
      inputSchema: z.object({ table: z.string(), except: z.array(z.string()) }),
      outputSchema: FindResult,
      annotations: readOnly,
    },
    ({ table, except }, ctx) =>
      inFolder(table, ctx, (folder) => {
        const [next] = backupsIn(folder, except);
        if (!next) return reply("None.", {});
        const { id, time, backup, archivedAt } = next;
        return reply("Found.", { found: { id, time, backup, archived: archivedAt !== undefined } });
      }),
  );
}
