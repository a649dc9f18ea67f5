import { createServer } from "node:http";
import { InMemoryTransport } from "@modelcontextprotocol/client";
import { onTestFinished } from "vitest";

/** A legacy server on the wire. `answers` gives, by method, the rest of the response or nothing at all. */
export function wireServer(answers) {
  const [hostEnd, end] = InMemoryTransport.createLinkedPair();
  const initialize = () => ({
    result: {
      protocolVersion: "2025-11-25",
      capabilities: { tools: {} },
      serverInfo: { name: "wire", version: "1" },
    },
  });
  const all = { initialize, "tools/list": () => ({ result: { tools: [] } }), ...answers };
  end.onmessage = async ({ id, method, params }) => {
    if (id === undefined || method === undefined) return;
    const answer = await (all[method] ?? (() => ({ error: { code: -32601, message: "No such method" } })))(
      params,
    );
    if (answer) await end.send({ jsonrpc: "2.0", id, ...answer });
  };
  return { source: { transport: () => hostEnd }, end };
}

/** Serves `handler` on a free loopback port until the test ends, or `stop` is called. */
export async function listen(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const stop = () => {
    server.closeAllConnections();
    return new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(stop);
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, stop };
}
