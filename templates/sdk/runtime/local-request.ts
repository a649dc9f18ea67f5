import { ExtensionError } from "./errors.js";

const localKey = Symbol("local");

/** Notes on a copy of `ctx.mcpReq` whether its client is local, which only `ctx` tells. */
export function markLocal(mcpReq: object, local: boolean): void {
  Reflect.set(mcpReq, localKey, local);
}

/**
 * Guards a key that names a path on the server's disk, since over HTTP any client can name any path.
 * A handler's context passes only if it is known to be local. Plain data has no sender, and passes.
 */
export function assertLocalRequest(carrier: object): void {
  if (!("signal" in carrier)) return;
  const fromSdk1 = "sendRequest" in carrier;
  if (fromSdk1 ? !Reflect.get(carrier, "requestInfo") : Reflect.get(carrier, localKey)) return;
  throw new ExtensionError(
    "path-refused",
    "The request names a path on this server's disk, and may have come over HTTP, where anyone can name any path. Read it in a way that confines it to your own folders.",
  );
}
