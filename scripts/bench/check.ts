import { families } from "@extgen/host";
import { checkServer, formatReport } from "@extgen/host/check";
import { Client, InMemoryTransport, type Tool } from "@modelcontextprotocol/client";
import { RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";
import { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { race } from "./support/race.js";
import { printTable } from "./support/table.js";

const info = { name: "bench", version: "1.0.0" };
const sizes = [250, 500, 1000, 2000, 4000];
const vendors = families.length;
const text = `<!doctype html><html>${"<p>Hello</p>".repeat(100)}<script>connect()</script></html>`;

/** Each has an App and an entrypoint of its own. Every other one is read-only, and every tenth is wrong. */
const toolsOf = (count: number): Tool[] =>
  Array.from({ length: count }, (_, index) => ({
    name: `tool${index}`,
    inputSchema: { type: "object" },
    annotations: { readOnlyHint: index % 2 === 0 },
    _meta: {
      ui: { resourceUri: `ui://bench/${index}`, visibility: index % 10 === 0 ? ["model"] : undefined },
      "openai/ui": { entrypoints: [{ type: "global" }] },
    },
  }));

const serverWith = (tools: Tool[]) => () => {
  const server = new Server(info, { capabilities: { tools: {}, resources: {} } });
  server.setRequestHandler("tools/list", () => ({ tools }));
  server.setRequestHandler("tools/call", () => ({ content: [] }));
  server.setRequestHandler("resources/list", () => ({ resources: [] }));
  server.setRequestHandler("resources/read", ({ params: { uri } }) => ({
    contents: [{ uri, mimeType: RESOURCE_MIME_TYPE, text }],
  }));
  return server;
};

/** The same requests from the official client, with nothing checked. */
async function fetchOnly(tools: Tool[]): Promise<void> {
  for (let vendor = 0; vendor < vendors; vendor++) {
    const [near, far] = InMemoryTransport.createLinkedPair();
    const served = serveStdio(serverWith(tools), { transport: far });
    const client = new Client(info, { versionNegotiation: { mode: "auto" } });
    await client.connect(near);
    await client.listTools();
    for (const [index, { name, annotations }] of tools.entries()) {
      await client.request({ method: "resources/read", params: { uri: `ui://bench/${index}` } });
      if (annotations?.readOnlyHint) await client.request({ method: "tools/call", params: { name } });
    }
    await Promise.all([client.close(), served.close()]);
  }
}

export default async function benchmark(): Promise<void> {
  const contenders = sizes.flatMap((size) => {
    const tools = toolsOf(size);
    const check = async () => formatReport(await checkServer({ server: serverWith(tools) }));
    return [
      [`check ${size}`, check],
      [`fetch ${size}`, () => fetchOnly(tools)],
    ] as const;
  });
  const best: Record<string, number> = await race(Object.fromEntries(contenders), 4);
  const rows = sizes.map((size) => {
    const [check = NaN, floor = NaN] = [best[`check ${size}`], best[`fetch ${size}`]];
    return [size, check, check / size, check / floor];
  });
  printTable(
    ["Tools, on every host", "Check and report, ms", "Per tool, ms", "Against the requests alone"],
    rows,
  );
}
