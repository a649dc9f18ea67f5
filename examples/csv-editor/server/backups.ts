import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { ExtendedServer } from "@extgen/sdk/server";
import type { ServerContext } from "@modelcontextprotocol/server";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { Backup, FoundBackup, Nothing, tools } from "../shared/contract.js";
import { readOnly, reply } from "./reply.js";

type PathOf = (table: string, ctx: ServerContext) => Promise<string>;

/** Keeps unsaved edits under `root`: a folder for each table, and in it a file for each page that edited it. */
export function registerBackups(ext: ExtendedServer, root: string, pathOf: PathOf): void {
  const folderOf = async (table: string, ctx: ServerContext) =>
    join(
      root,
      createHash("sha256")
        .update(await pathOf(table, ctx))
        .digest("hex"),
    );

  ext.registerAppTool(
    tools.keepBackup,
    {
      title: "Keep or drop unsaved edits",
      visibility: ["app"],
      inputSchema: z.object({ table: z.string(), id: z.uuid(), backup: Backup.optional() }),
      outputSchema: Nothing,
      annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
    },
    async ({ table, id, backup }, ctx) => {
      const folder = await folderOf(table, ctx);
      const file = join(folder, `${id}.json`);
      await mkdir(folder, { recursive: true, mode: 0o700 });
      await (backup ? writeFileAtomic(file, JSON.stringify(backup)) : rm(file, { force: true }));
      return reply(backup ? "Kept." : "Dropped.", {});
    },
  );

  ext.registerAppTool(
    tools.findBackup,
    {
      title: "Find unsaved edits",
      visibility: ["app"],
      inputSchema: z.object({ table: z.string(), except: z.uuid() }),
      outputSchema: FoundBackup,
      annotations: readOnly,
    },
    async ({ table, except }, ctx) => {
      const folder = await folderOf(table, ctx);
      const files = await readdir(folder).catch((error: NodeJS.ErrnoException) => {
        if (error.code === "ENOENT") return [];
        throw error;
      });
      // A file that is still being written has another ending.
      const file = files.find((name) => name.endsWith(".json") && name !== `${except}.json`);
      if (!file) return reply("None.", {});
      const backup = Backup.parse(JSON.parse(await readFile(join(folder, file), "utf8")));
      return reply("Found.", { found: { id: file.slice(0, -".json".length), backup } });
    },
  );
}
