import { extendServer } from "@extgen/sdk/server";
import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

serveStdio(() => {
  const server = new McpServer({ name: "booking", version: "1.0.0" });
  const ext = extendServer(server, { forms: { secret: process.env.FORM_SECRET } });
  server.registerTool("book", {}, async (ctx) => {
    const answers = [];
    for (const name of ["room", "day", "hour"]) {
      const fields = { [name]: { type: "string", pattern: "^[a-z0-9]+$" } } as const;
      answers.push((await ext.askForm(ctx, { message: `Which ${name}?`, fields, required: [name] })).content);
    }
    return { content: [{ type: "text", text: JSON.stringify(Object.assign({}, ...answers)) }] };
  });
  return server;
});
