import { messageOf } from "../runtime/internal.js";
import { InMemoryTransport, ProtocolErrorCode, type Transport } from "@modelcontextprotocol/client";

/** What `value` is after a trip through JSON. Plain data is copied directly, which is several times faster. */
export function wireCopy(value: unknown): unknown {
  if (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value)) return value;
  if (value === undefined || value === null) return value;
  if (Array.isArray(value)) return [...value].map((item) => wireCopy(item) ?? null);
  const isPlain = Object.getPrototypeOf(value) === Object.prototype;
  if (!isPlain || "toJSON" in Object(value)) {
    const json: string | undefined = JSON.stringify(value);
    return json === undefined ? undefined : JSON.parse(json);
  }
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) {
    const item = copy[key];
    if (typeof item === "string") continue;
    const copied = wireCopy(item);
    if (copied === undefined) delete copy[key];
    else copy[key] = copied;
  }
  return copy;
}

/**
 * Two linked transports that carry only what JSON does, as a real wire would. The official pair
 * passes references, with which either end could change the other's state.
 */
export function wirePair(): [Transport, Transport] {
  const pair = InMemoryTransport.createLinkedPair();
  for (const end of pair) {
    const send = end.send.bind(end);
    end.send = (message, options) => {
      try {
        return send(wireCopy(message) as typeof message, options);
      } catch (error) {
        if ("method" in message) return Promise.reject(error);
        // Nobody hears of an answer that fails to go out, so its request would wait for the timeout.
        const why = `The answer can't be sent as JSON: ${messageOf(error)}`;
        const code = ProtocolErrorCode.InternalError;
        return send({ jsonrpc: "2.0", id: message.id, error: { code, message: why } }, options);
      }
    };
  }
  return pair;
}
