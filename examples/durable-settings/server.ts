import { extendServer } from "@extgen/sdk/server";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { folderStore } from "./folder-store.js";

const folder = process.argv[2];
if (!folder) {
  console.error("Usage: server.ts FOLDER, where FOLDER keeps the settings");
  process.exit(2);
}

serveStdio(() => {
  const server = new McpServer({ name: "forecast", version: "1.0.0" });
  const settings = extendServer(server).registerSettings({
    fields: {
      scale: {
        type: "string",
        title: "Temperature scale",
        enum: ["celsius", "fahrenheit"],
        default: "celsius",
      },
      days: { type: "integer", title: "Days ahead", minimum: 1, maximum: 14, default: 5 },
      wind: { type: "boolean", title: "Include wind", default: true },
    },
    layout: [{ title: "Forecast", items: ["scale", "days", "wind", { tool: "forecast_describe" }] }],
    store: folderStore(folder),
  });

  server.registerTool(
    "forecast_describe",
    {
      title: "Describe my forecast",
      annotations: { readOnlyHint: true, destructiveHint: false, openWorldHint: false },
    },
    async (ctx) => {
      const { scale, days, wind } = await settings.get(ctx);
      return {
        content: [{ type: "text", text: `${days} days in ${scale}, ${wind ? "with" : "without"} wind` }],
      };
    },
  );
  return server;
});
