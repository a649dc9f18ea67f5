import { InMemoryTransport, type Transport } from "@modelcontextprotocol/client";

/**
 * Two linked transports that pass each message through JSON, as a real wire does. The official
 * pair passes references, with which either end could change the other's state.
 */
export function wirePair(): [Transport, Transport] {
  const pair = InMemoryTransport.createLinkedPair();
  for (const end of pair) {
    const send = end.send.bind(end);
    end.send = async (message, options) => send(JSON.parse(JSON.stringify(message)), options);
  }
  return pair;
}
