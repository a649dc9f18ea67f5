// A stdio server with no SDK, which lists the tools of a JSON file.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const results = {
  initialize: {
    protocolVersion: "2025-11-25",
    capabilities: { tools: {} },
    serverInfo: { name: "list", version: "1" },
  },
  "tools/list": { tools: JSON.parse(readFileSync(process.argv[2], "utf8")) },
};

for await (const line of createInterface(process.stdin)) {
  const { id, method } = JSON.parse(line);
  const answer = results[method]
    ? { result: results[method] }
    : { error: { code: -32601, message: "Unknown" } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
}
