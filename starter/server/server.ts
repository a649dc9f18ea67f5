import { randomUUID } from "node:crypto";
import { extendServer } from "@extgen/sdk/server";
import { McpServer, type ServerContext } from "@modelcontextprotocol/server";
import * as z from "zod";
import { userOf } from "./auth.js";
import type { Store } from "./store.js";

const NoteList = z.object({ notes: z.array(z.object({ id: z.string(), text: z.string() })) });

/** Runs for each request, so keep what must last in the store. */
export function createServer(store: Store, html: () => string | Promise<string>): McpServer {
  const server = new McpServer({ name: "notes", version: "0.1.0" });
  const ext = extendServer(server, { caller: userOf });
  const ui = ext.registerUi({ uri: "ui://notes/list", html });

  const settings = ext.registerSettings({
    fields: { newestFirst: { type: "boolean", title: "Newest first", default: true } },
    store: {
      load: (user) => store.read(user).settings,
      save: (user, changes) => store.update(user, (data) => ({ settings: { ...data.settings, ...changes } })),
    },
  });

  async function list(ctx: ServerContext) {
    const { newestFirst } = await settings.get(ctx);
    const saved = store.read(userOf(ctx)).notes;
    const notes = newestFirst ? saved.toReversed() : saved;
    const text = notes.map((note) => `- ${note.text}`).join("\n") || "There are no notes.";
    return { content: [{ type: "text" as const, text }], structuredContent: { notes } };
  }

  ext.registerEntrypoint(
    "notes_show",
    {
      ui,
      title: "Notes",
      description: "Shows the user's notes.",
      entrypoints: [{ type: "global" }],
      outputSchema: NoteList,
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
    },
    (_args, ctx) => list(ctx),
  );

  ext.registerAppTool(
    "notes_add",
    {
      title: "Add a note",
      description: "Adds a note, and gives the new list.",
      inputSchema: z.object({ text: z.string().trim().min(1).max(500) }),
      outputSchema: NoteList,
      annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
    },
    ({ text }, ctx) => {
      store.update(userOf(ctx), ({ notes }) => ({ notes: [...notes, { id: randomUUID(), text }] }));
      return list(ctx);
    },
  );

  return server;
}
