import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client";

type Handler = NonNullable<Transport["onmessage"]>;

/**
 * Puts `inspect` before whichever handler the transport is given later. Setting `onmessage` would
 * not do: the client replaces it while it probes for the protocol version.
 */
export function intercept(
  transport: Transport,
  inspect: (message: unknown, deliver: (message: unknown) => void) => void,
): void {
  let handler: Handler | undefined;
  const inDelivery: unknown[] = [];
  const receive: Handler = (raw, extra) => {
    // A handler first calls the one that it replaced, which is this one.
    if (inDelivery.includes(raw)) return;
    inspect(raw, (message) => {
      inDelivery.push(message);
      try {
        handler?.(message as JSONRPCMessage, extra);
      } finally {
        inDelivery.pop();
      }
    });
  };
  Object.defineProperty(transport, "onmessage", {
    configurable: true,
    get: () => receive,
    set(next: Handler | undefined) {
      handler = next;
    },
  });
}
