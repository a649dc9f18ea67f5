// A stdio server written on the wire, so that it can misbehave. Its argument says how.
import { createInterface } from "node:readline";

const mode = process.argv[2];
const uri = "ui://scripted/view.html";
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const tool = (name, more) => ({
  name,
  inputSchema: { type: "object" },
  annotations: { readOnlyHint: true },
  ...more,
});

function crash() {
  console.error("\u001b[31mout of cheese\u001b[0m");
  process.exit(3);
}

if (mode === "crash") crash();
if (process.env.ON_STDOUT) console.log(process.env.ON_STDOUT);
if (process.env.ON_STDERR) console.error(process.env.ON_STDERR);
if (mode === "stubborn") {
  process.on("SIGTERM", () => {});
  setInterval(() => {}, 1000);
}

createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined || mode === "silent") return;
  if (method === "initialize") {
    const serverInfo = { name: "scripted", version: String(process.pid) };
    return send({
      id,
      result: { protocolVersion: "2025-11-25", capabilities: { tools: {}, resources: {} }, serverInfo },
    });
  }
  if (method === "tools/list")
    return send({
      id,
      result: { tools: [tool("show", { _meta: { ui: { resourceUri: uri } } }), tool("die")] },
    });
  if (method === "resources/read")
    return send({ id, result: { contents: [{ uri, mimeType: "text/html;profile=mcp-app", text: "<p>" }] } });
  if (method !== "tools/call") return send({ id, error: { code: -32601, message: "Method not found" } });
  if (params.name === "die") crash();
  if (params.name === "garble") return send({ id, result: 5 });
  console.log("a stray line of logging");
  return send({
    id,
    result: { content: [], structuredContent: { mark: process.env.MARK, leaked: process.env.VITEST } },
  });
});
