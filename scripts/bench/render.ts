import { checkServer } from "@extgen/host/check";
import { RESOURCE_MIME_TYPE } from "@modelcontextprotocol/ext-apps/app-bridge";
import { McpServer } from "@modelcontextprotocol/server";
import { build } from "esbuild";
import { packagePath } from "../../generator/package-root.js";
import { printTable } from "./support/table.js";

const source = `
  import { connectApp } from "@extgen/sdk/app";
  const ext = await connectApp({ name: "bench", version: "1.0.0" });
  document.body.append(JSON.stringify(await ext.toolOutput.ready()));
`;

const serverWith = (count: number, script: string) => () => {
  const server = new McpServer({ name: "bench", version: "1.0.0" });
  for (let index = 0; index < count; index++) {
    const uri = `ui://bench/${index}`;
    const text = `<!doctype html><title>${index}</title><script type="module">${script}</script>`;
    server.registerResource(uri, uri, {}, () => ({
      contents: [{ uri, mimeType: RESOURCE_MIME_TYPE, text }],
    }));
    const tool = { annotations: { readOnlyHint: true }, _meta: { ui: { resourceUri: uri } } };
    server.registerTool(`app${index}`, tool, () => ({ content: [], structuredContent: { index } }));
  }
  return server;
};

export default async function benchmark(): Promise<void> {
  const { outputFiles } = await build({
    stdin: { contents: source, resolveDir: packagePath() },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  const script = outputFiles.map(({ text }) => text).join("");
  const rows = [];
  for (const count of [1, 10]) {
    const seconds = [];
    for (const render of [true, "screenshots"] as const) {
      const start = performance.now();
      const { grid } = await checkServer({ server: serverWith(count, script), render });
      seconds.push((performance.now() - start) / 1000);
      const cells = grid.filter(({ kind }) => kind === "app").flatMap(({ cells }) => Object.values(cells));
      if (cells.some((cell) => cell !== "seen"))
        throw new Error(`An App did not work: ${JSON.stringify(grid)}`);
    }
    rows.push([count, ...seconds]);
  }
  printTable(["Apps, on every host", "--render, s", "--report, s"], rows);
}
