import type { ServerContext } from "@modelcontextprotocol/server";
import { ServerError } from "./errors.js";
import type { Setup } from "./options.js";
import type { SettingsStore } from "./settings-store.js";

let now = 0;
let ticking = false;

/** A clock that stands still while synchronous code runs, such as a server factory. */
export function moment(): number {
  if (!ticking) {
    ticking = true;
    queueMicrotask(() => {
      now++;
      ticking = false;
    });
  }
  return now;
}

/** When each memory store was made, until it is seen to outlive a request. */
const unproven = new WeakMap<object, { madeAt: number; registered: boolean }>();

/** Keeps settings until the process ends, for tests and demos. Make it outside a per-request server factory. */
export function memorySettingsStore(): SettingsStore {
  const saved = new Map<string, object>();
  const store: SettingsStore = {
    load: (caller) => saved.get(caller),
    save: (caller, changes) => saved.set(caller, { ...saved.get(caller), ...changes }),
  };
  unproven.set(store, { madeAt: moment(), registered: false });
  return store;
}

/** Gives a check that refuses to save in a memory store which was made with a server that serves one request. */
export function guardMemoryStore({ server, madeAt }: Setup, store: object): (ctx: ServerContext) => void {
  const origin = unproven.get(store);
  if (!origin || origin.registered || origin.madeAt < madeAt) unproven.delete(store);
  else {
    origin.registered = true;
    // A server that sees a handshake and then an update is one that lasts.
    for (const method of ["initialize", "server/discover"]) {
      server.server.use(method, (request, ctx, next) => {
        unproven.delete(store);
        return next(request, ctx);
      });
    }
  }
  return (ctx) => {
    if (!unproven.has(store) || !ctx.http || ctx.sessionId !== undefined) return;
    throw new ServerError(
      "invalid-declaration",
      "The update would be lost: memorySettingsStore() was called in the server factory, which runs for each HTTP request. Call it once, outside the factory.",
    );
  };
}
