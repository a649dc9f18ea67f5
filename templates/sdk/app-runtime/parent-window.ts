import { ExtensionError } from "../runtime/errors.js";
import { valueAt } from "../runtime/slot-access.js";
import type { Transport } from "./json-rpc.js";

/** Any frame can post to this one, but only the parent is the host. */
function receive({ source, data }: MessageEvent): void {
  if (source === window.parent && valueAt(data, ["jsonrpc"]) === "2.0") parentWindow.onmessage?.(data);
}

export const parentWindow: Transport = {
  async start() {
    if (typeof window === "undefined" || window.parent === window)
      throw new ExtensionError(
        "not-connected",
        "The page is not in a host's frame. Give connectApp a transport",
      );
    window.addEventListener("message", receive);
  },
  // A sandboxed frame isn't told its parent's origin.
  send: async (message) => window.parent.postMessage(message, "*"),
  async close() {
    window.removeEventListener("message", receive);
    parentWindow.onclose?.();
  },
};
