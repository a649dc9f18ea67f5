import type { ExtendedServer } from "@extgen/sdk/server";
import * as z from "zod";
import { SaveResult, Snapshot, tools } from "../shared/contract.js";
import type { Library } from "./library.js";
import { readOnly, reply } from "./reply.js";

/** How the App reads and saves on hosts that give it no files. */
export function registerTableTools(ext: ExtendedServer, library: Library): void {
  ext.registerAppTool(
    tools.read,
    {
      title: "Read a table",
      visibility: ["app"],
      inputSchema: z.object({ table: z.string() }),
      outputSchema: Snapshot,
      annotations: readOnly,
    },
    async ({ table }) => reply(`Read ${table}.`, await library.read(table)),
  );

  ext.registerAppTool(
    tools.save,
    {
      title: "Save a table",
      visibility: ["app"],
      inputSchema: z.object({ table: z.string(), text: z.string(), version: z.string() }),
      outputSchema: SaveResult,
      annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false },
    },
    async ({ table, text, version }) => {
      const result = await library.save(table, text, version);
      return reply(`${table}: ${result.outcome}`, result);
    },
  );
}
