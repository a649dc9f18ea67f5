import { once } from "node:events";
import { connect } from "node:net";
import { valueAt } from "@extgen/sdk/internal";

const patienceMs = 1000;

/** `unknown` is for any trouble but a refusal, such as a machine too busy to tell in time. */
export async function reachabilityOf(address: string | URL): Promise<"up" | "down" | "unknown"> {
  const { hostname, port, protocol } = new URL(address);
  const socket = connect({
    host: hostname.replace(/^\[|\]$/g, ""),
    port: Number(port || (protocol === "https:" ? 443 : 80)),
  });
  try {
    await once(socket, "connect", { signal: AbortSignal.timeout(patienceMs) });
    return "up";
  } catch (error) {
    return valueAt(error, ["code"]) === "ECONNREFUSED" ? "down" : "unknown";
  } finally {
    socket.destroy();
  }
}

/** Whether nothing listens at the address. Any other trouble is left for a request to explain. */
export const isDown = async (address: string | URL): Promise<boolean> =>
  (await reachabilityOf(address)) === "down";

/** Only a server on this machine is watched unasked. One elsewhere is missed when a request fails. */
export const isLocal = (address: string | URL): boolean =>
  /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(new URL(address).hostname);
