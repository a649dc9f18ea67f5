import type { ServerContext } from "@modelcontextprotocol/server";
import { ServerError } from "./errors.js";

/** Where settings are kept. `caller` is what the `caller` option returned, or "" over stdio without that option. */
export interface SettingsStore<Values = Record<string, unknown>> {
  /** All that was saved for the caller, if anything. */
  load(caller: string, ctx: ServerContext): object | undefined | Promise<object | undefined>;
  /**
   * Saves the changed settings and keeps the others. One process never runs two saves for a caller at
   * once. Where several share the storage, merge in one step, as an upsert per setting does.
   */
  save(caller: string, changes: Partial<Values>, ctx: ServerContext): unknown;
}

/** Keeps settings until the process ends, for tests and demos. Make it outside a per-request server factory. */
export function memorySettingsStore(): SettingsStore {
  const saved = new Map<string, object>();
  return {
    load: (caller) => saved.get(caller),
    save: (caller, changes) => saved.set(caller, { ...saved.get(caller), ...changes }),
  };
}

/** A store's own error may name a path, a query or a password, so the client gets one that doesn't. */
export function discreetStore<Values>(
  store: SettingsStore<Values>,
  report: (error: Error) => void,
): SettingsStore<Values> {
  async function attempt<T>(verb: string, work: () => T): Promise<Awaited<T>> {
    try {
      return await work();
    } catch (cause) {
      const error = new ServerError("store-failed", `The server could not ${verb} the settings.`, { cause });
      report(error);
      throw error;
    }
  }
  return {
    load: (...args) => attempt("load", () => store.load(...args)),
    save: (...args) => attempt("save", () => store.save(...args)),
  };
}
