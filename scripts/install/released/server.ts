// server.ts
import { extendServer } from "@extgen/sdk/server";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { build } from "esbuild";

async function html() {
  const { outputFiles } = await build({
    entryPoints: [`${import.meta.dirname}/page.ts`],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  return `<!doctype html><meta charset="utf-8"><title>Cups</title>
    <output></output> <button>Add a cup</button>
    <script type="module">${outputFiles[0]?.text}</script>`;
}

let cups = 0;
const count = () => ({ content: [{ type: "text" as const, text: `Cups: ${cups}` }], structuredContent: { cups } });

serveStdio(() => {
  const server = new McpServer({ name: "cups", version: "1.0.0" });
  const ext = extendServer(server);
  const ui = ext.registerUi({ uri: "ui://cups/counter", html });

  ext.registerEntrypoint(
    "cups.show",
    { ui, title: "Cups", entrypoints: [{ type: "global" }], annotations: { readOnlyHint: true } },
    count,
  );
  ext.registerAppTool("cups.add", { title: "Add a cup", visibility: ["app"] }, () => {
    cups += 1;
    return count();
  });
  return server;
});
