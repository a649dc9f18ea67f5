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

/** A store that takes longer has hung, and would hold up the caller's other updates for good. */
const storeTimeoutMs = 30_000;

/** A store's own error may name a path, a query or a password, so the client gets one that doesn't. */
export function discreetStore<Values>(
  store: SettingsStore<Values>,
  report: (error: Error) => void,
): SettingsStore<Values> {
  async function attempt<T>(verb: string, work: () => T): Promise<Awaited<T>> {
    let timer: NodeJS.Timeout | undefined;
    const limit = new Promise<never>((_resolve, reject) => {
      const giveUp = () => reject(new Error(`The store's ${verb} took more than ${storeTimeoutMs} ms.`));
      timer = setTimeout(giveUp, storeTimeoutMs).unref();
    });
    try {
      return await Promise.race([work(), limit]);
    } catch (cause) {
      const error = new ServerError("store-failed", `The server could not ${verb} the settings.`, { cause });
      report(error);
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
  return {
    load: (...args) => attempt("load", () => store.load(...args)),
    save: (...args) => attempt("save", () => store.save(...args)),
  };
}
