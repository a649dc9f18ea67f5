import { InMemoryTransport } from "@modelcontextprotocol/client";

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
