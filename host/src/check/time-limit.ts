import { createContext, Script } from "node:vm";
import { valueAt } from "@extgen/sdk/internal";

// Only the timeout of a script can stop code that never yields.
const script = new Script("work()");
const context = createContext();

/** Runs work that a server's text could make endless. Gives `undefined` if the time runs out. */
export function withinTime<T>(milliseconds: number, work: () => T): { value: T } | undefined {
  context.work = work;
  try {
    return { value: script.runInContext(context, { timeout: milliseconds }) };
  } catch (error) {
    if (valueAt(error, ["code"]) === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  } finally {
    context.work = undefined;
  }
}
