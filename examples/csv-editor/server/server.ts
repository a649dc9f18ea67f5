import { dirname, join } from "node:path";
import { buildDeepLink } from "@extgen/sdk/openai";
import { extendServer, openedFile, type SettingsStore } from "@extgen/sdk/server";
import { McpServer, ResourceTemplate, type ServerContext } from "@modelcontextprotocol/server";
import * as z from "zod";
import {
  defaultPreferences,
  icon,
  Listing,
  Location,
  Overview,
  tablePath,
  tableUri,
  tools,
} from "../shared/contract.js";
import { hasBackup, registerBackups } from "./backups.js";
import { registerCreateTable } from "./create-table.js";
import { Library } from "./library.js";
import { readOnly, reply } from "./reply.js";
import { registerTableTools } from "./table-tools.js";

export interface CsvServerOptions {
  /** The absolute path of the folder with the tables. */
  folder: string;
  store: SettingsStore;
  html: () => Promise<string>;
}

/** The editor's own files, such as backups. */
export const stateFolder = (folder: string): string => join(folder, ".csv-editor");

const pluginId = "csv-editor";

export function createServer({ folder, store, html }: CsvServerOptions): McpServer {
  const server = new McpServer({ name: pluginId, title: "CSV editor", version: "1.0.0", icons: [icon] });
  const ext = extendServer(server, { hosts: ["chatgpt-desktop", "openwork"] });
  const library = new Library(folder);
  const backups = join(stateFolder(folder), "backups");

  const ui = ext.registerUi({
    uri: "ui://csv-editor/app",
    html,
    prefersBorder: true,
    displayModes: { availableDisplayModes: ["inline", "fullscreen"], preferredDisplayMode: "inline" },
  });

  const { density, headerRow, wrapText, pageSize } = defaultPreferences;
  const settings = ext.registerSettings({
    fields: {
      headerRow: { type: "boolean", title: "First row has the headings", default: headerRow },
      density: { type: "string", title: "Density", enum: ["comfortable", "compact"], default: density },
      wrapText: { type: "boolean", title: "Wrap long text", default: wrapText },
      pageSize: { type: "integer", title: "Rows on a page", minimum: 5, maximum: 500, default: pageSize },
    },
    layout: [
      { title: "Tables", items: ["headerRow", { tool: tools.create }] },
      { title: "Appearance", items: ["density", "wrapText", "pageSize"] },
    ],
    store,
  });

  ext.registerEntrypoint(
    tools.open,
    {
      ui,
      title: "Tables",
      description:
        "Shows a table that the user can edit: the named one, or else the first. Lists the others.",
      icons: [icon],
      entrypoints: [{ type: "global" }, { type: "thread" }],
      inputSchema: z.object({ table: z.string().optional().describe("A file name, such as planets.csv") }),
      outputSchema: Overview,
      annotations: readOnly,
    },
    async ({ table }, ctx) => {
      const [tables, preferences] = await Promise.all([library.names(), settings.get(ctx)]);
      const name = table ?? tables[0];
      // A first table that can't be read must not hide the others.
      const snapshot =
        name && (await (table ? library.read(name) : library.read(name).catch(() => undefined)));
      const listed = `Tables: ${tables.join(", ") || "none yet"}.`;
      if (!name || !snapshot) return reply(listed, { tables, preferences });
      const link = buildDeepLink({ pluginId, toolName: tools.open, path: tablePath(name) }, "web");
      return reply(`Showing ${name} (${link}). ${listed}`, {
        tables,
        preferences,
        opened: { name, snapshot },
      });
    },
  );

  // The App gets this file from the host, so the server need not be able to reach it.
  ext.registerEntrypoint(
    tools.openFile,
    {
      ui,
      title: "CSV editor",
      icons: [icon],
      visibility: ["app"],
      entrypoints: [{ type: "file", extensions: [".csv", ".tsv"] }],
      outputSchema: Overview,
      annotations: readOnly,
    },
    async ({ file }, ctx) =>
      reply(`Opened ${file.name}.`, { tables: [], preferences: await settings.get(ctx) }),
  );

  /** An App that has a file open browses that file's folder. */
  async function nearby(ctx: ServerContext): Promise<Library> {
    const file = await openedFile(ctx);
    return file ? new Library(dirname(file.path)) : library;
  }

  ext.registerAppTool(
    tools.browse,
    { title: "List tables", visibility: ["app"], outputSchema: Listing, annotations: readOnly },
    async (_, ctx) => {
      const source = await nearby(ctx);
      const tables = await source.names();
      const unsaved: string[] = [];
      for (const table of source === library ? tables : [])
        if (hasBackup(backups, await library.pathOf(table))) unsaved.push(table);
      return reply(`${tables.length} tables.`, { tables, unsaved, preferences: await settings.get(ctx) });
    },
  );

  ext.registerAppTool(
    tools.locate,
    {
      title: "Find a table's file",
      visibility: ["app"],
      inputSchema: z.object({ table: z.string() }),
      outputSchema: Location,
      annotations: readOnly,
    },
    async ({ table }, ctx) => reply(`Found ${table}.`, { path: await (await nearby(ctx)).pathOf(table) }),
  );

  registerTableTools(ext, library);
  registerCreateTable(ext, library);
  registerBackups(ext, backups, async (table, ctx) => {
    const file = await openedFile(ctx);
    return file?.path ?? library.pathOf(table);
  });

  ext.registerMentions({
    annotations: readOnly,
    search: async (query) =>
      (await library.names())
        .filter((name) => name.toLowerCase().includes(query.toLowerCase()))
        .map((name) => ({ uri: tableUri(name), name, mimeType: "text/csv", icons: [icon] })),
  });

  // What a mention links to.
  server.registerResource(
    "table",
    new ResourceTemplate("csv://tables/{name}", { list: undefined }),
    { mimeType: "text/csv" },
    async (uri, { name }) => {
      const { text } = await library.read(decodeURIComponent(String(name)));
      return { contents: [{ uri: uri.href, mimeType: "text/csv", text }] };
    },
  );
  return server;
}
