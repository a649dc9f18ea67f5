import { extendServer } from "@extgen/sdk/server";
import { McpServer } from "@modelcontextprotocol/server";
import { Tally } from "./tally.js";

export function createServer(tally: Tally, html: () => Promise<string>): McpServer {
  const server = new McpServer({ name: "water", version: "1.0.0" });
  const ext = extendServer(server, { hosts: ["openwork"] });
  const ui = ext.registerUi({ uri: "ui://water/tile", html });
  const report = () => ({
    content: [{ type: "text" as const, text: `${tally.glasses} of ${tally.goal} glasses.` }],
    structuredContent: { ...tally },
  });

  // Read-only, so the dashboard may run it again by itself, and the App may call it with no click.
  ext.registerAppTool(
    "water_show",
    {
      ui,
      title: "Water",
      description: "Shows the tally of glasses.",
      outputSchema: Tally,
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
    },
    report,
  );

  ext.registerAppTool(
    "water_add",
    {
      title: "Add a glass",
      visibility: ["app"],
      outputSchema: Tally,
      annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
    },
    () => {
      tally.glasses += 1;
      return report();
    },
  );
  return server;
}
