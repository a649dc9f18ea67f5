import { createContext, Script } from "node:vm";
import { nonBlankPattern } from "../../schema/schema.js";
import type { Outcome } from "./outcome.js";

const timeout = 1_000;
const call = new Script("search()");
const slow = new Set<string>();
let context: { search?: () => Outcome } | undefined;

/** Runs a search that matches a spec's patterns. One may backtrack for ever, and only `vm` can interrupt it. */
export function guardPatterns(patterns: readonly string[], search: () => Outcome): Outcome {
  if (patterns.every((pattern) => pattern === nonBlankPattern)) return search();
  const key = JSON.stringify([...new Set(patterns)].sort());
  if (slow.has(key)) return "unknown";
  context ??= createContext();
  context.search = search;
  try {
    return call.runInContext(context, { timeout });
  } catch {
    slow.add(key);
    return "unknown";
  }
}
