import { extendServer } from "@extgen/sdk/server";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

serveStdio(() => {
  const server = new McpServer({ name: "garden", version: "1.0.0" });
  const ext = extendServer(server);
  const ui = ext.registerUi({ uri: "ui://garden/plan", html: "<!doctype html><title>Garden</title>" });
  ext.registerEntrypoint(
    "garden_plan",
    { ui, title: "Garden plan", entrypoints: [{ type: "global" }] },
    () => ({
      content: [{ type: "text", text: "Three beds" }],
      structuredContent: { beds: 3 },
    }),
  );
  return server;
});
