import type { DraftStorage, ExtendedApp } from "@extgen/sdk/app";
import { type Overview, SaveResult, Snapshot, tools } from "../shared/contract.js";
import { UserError } from "../shared/user-error.js";

/** A table of the server's folder. It is always read afresh: after a reload, a host repeats the old result. */
export function serverStorage({ callTool }: Pick<ExtendedApp, "callTool">, table: string): DraftStorage {
  return {
    read: async () => (await callTool(tools.read, { table }, { output: Snapshot })).structuredContent,
    // One call and none before it: on OpenWork a click pays for just one.
    async write(text, version) {
      const result = await callTool(tools.save, { table, text, version }, { output: SaveResult });
      return result.structuredContent.outcome === "saved" ? result.structuredContent : "conflict";
    },
  };
}

/** Where an App can call no tools, it has only the table that came with the result. */
export function resultStorage(ext: ExtendedApp<unknown, Overview>, table: string): DraftStorage {
  return {
    async read() {
      const { opened } = await ext.toolOutput.ready();
      if (opened?.name !== table) throw new UserError(`${table} can't be opened from here.`);
      return { ...opened.snapshot, writable: false };
    },
    write: () => Promise.reject(new UserError("Nothing can be saved from here.")),
  };
}
