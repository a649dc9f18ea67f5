import { readFileSync } from "node:fs";
import { extendServer } from "@extgen/sdk/server";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const folder = process.env.EXTGEN_APP_DIR ?? "dist";
const entrypoints = { editor: { type: "file", extensions: [".txt"] }, about: { type: "global" } };

serveStdio(() => {
  const server = new McpServer({ name: "sketch", version: "1.0.0" });
  const ext = extendServer(server);
  for (const [name, entrypoint] of Object.entries(entrypoints)) {
    const html = readFileSync(`${folder}/pages/${name}.html`, "utf8");
    const ui = ext.registerUi({ uri: `ui://sketch/${name}`, html });
    const config = { ui, title: name, description: "First", entrypoints: [entrypoint] };
    ext.registerEntrypoint(name, config, () => ({ content: [] }));
  }
  return server;
});
