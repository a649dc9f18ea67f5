import type { Context, Script } from "node:vm";
import { valueAt } from "@extgen/sdk/internal";

let runner: { script: Script; context: Context } | undefined;

/**
 * Runs work that a server's text could make endless, and gives `undefined` if the time runs out.
 * Only the timeout of a script can stop code that never yields, so in a browser there is no limit.
 */
export function withinTime<T>(milliseconds: number, work: () => T): { value: T } | undefined {
  const vm = globalThis.process?.getBuiltinModule("node:vm");
  if (!vm) return { value: work() };
  const { script, context } = (runner ??= { script: new vm.Script("work()"), context: vm.createContext() });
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
