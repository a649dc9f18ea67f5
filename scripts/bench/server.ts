import { checkFormAnswer, type Form } from "@extgen/sdk/openai";
import { type ExtendedServer, extendServer, memorySettingsStore } from "@extgen/sdk/server";
import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { race } from "./support/race.js";
import { printTable } from "./support/table.js";

type Run = () => unknown;

const info = { name: "bench", version: "1.0.0" };
const namesOf = (count: number): string[] => Array.from({ length: count }, (_, index) => `item${index}`);
const clients: Client[] = [];

/** Calls the tools of a new server through the official client, which answers every form with `picks`. */
async function connect(register: (ext: ExtendedServer) => void, picks: string[] = []) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const factory = () => {
    const server = new McpServer(info);
    register(extendServer(server));
    return server;
  };
  serveStdio(factory, { transport: far });
  const capabilities = { elicitation: { form: {} }, extensions: { "openai/elicitation": { form: {} } } };
  const client = new Client(info, { capabilities, versionNegotiation: { mode: { pin: "2026-07-28" } } });
  client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { picks } }));
  await client.connect(near);
  clients.push(client);
  return async (name: string, args: Record<string, unknown> = {}) => {
    const result = await client.callTool({ name, arguments: args });
    if (result.isError) throw new Error(JSON.stringify(result.content));
  };
}

function formOf(picks: string[]): Form {
  const anyOf = picks.map((name) => ({ const: name, title: name, description: `About ${name}` }));
  return { type: "object", properties: { picks: { type: "array", items: { anyOf } } } };
}

function settingsOf(names: string[]) {
  const field = { type: "string", title: "Text", pattern: "^[a-z]+$", default: "a" } as const;
  const fields = Object.fromEntries(names.map((name) => [name, field]));
  return { fields, layout: [{ title: "All", items: names }], store: memorySettingsStore() };
}

const tasks: [title: string, size: number, prepare: (names: string[]) => Run | Promise<Run>][] = [
  [
    "Check an answer that picks every option",
    2000,
    (picks) => {
      const form = formOf(picks);
      return () => checkFormAnswer(form, { picks });
    },
  ],
  [
    "A whole tool call with that form, two rounds",
    2000,
    async (picks) => {
      const question = { message: "Pick", fields: formOf(picks).properties };
      const call = await connect((ext) => {
        ext.registerAppTool("pick", {}, async (_args, ctx) => ({
          content: [{ type: "text", text: (await ext.askForm(ctx, question)).action }],
        }));
      }, picks);
      return () => call("pick");
    },
  ],
  [
    "Make a server and register settings",
    200,
    (names) => {
      const config = settingsOf(names);
      return () => extendServer(new McpServer(info)).registerSettings(config);
    },
  ],
  [
    "Update every setting, then read them",
    200,
    async (names) => {
      const call = await connect((ext) => ext.registerSettings(settingsOf(names)));
      const set = Object.fromEntries(names.map((name) => [name, "changed"]));
      return async () => [await call("settings_update", { set }), await call("settings_read")];
    },
  ],
];

export default async function server(): Promise<void> {
  const rows = [];
  for (const [title, size, prepare] of tasks) {
    const at = async (scale: number) => prepare(namesOf(size * scale));
    const { small, stated, large } = await race(
      { small: await at(0.1), stated: await at(1), large: await at(10) },
      25,
    );
    rows.push([title, size, small, stated, large, large / stated]);
  }
  await Promise.all(clients.map((client) => client.close()));
  printTable(["Task", "n", "ms at n/10", "ms at n", "ms at 10n", "10n over n (linear: 10)"], rows);
}
