import { runInNewContext } from "node:vm";
import { valueAt } from "@extgen/sdk/internal";

/** Runs work that a server's text could make endless. Gives `undefined` if the time runs out. */
export function withinTime<T>(milliseconds: number, work: () => T): { value: T } | undefined {
  try {
    // Only the timeout of a script can stop code that never yields.
    return { value: runInNewContext("work()", { work }, { timeout: milliseconds }) };
  } catch (error) {
    if (valueAt(error, ["code"]) === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
}
