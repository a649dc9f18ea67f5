import type { Definitions } from "../../schema/schema.js";
import { directReferences } from "../../schema/walk.js";

/** Types such that every loop of references passes through one of them. */
export function loopHeads(definitions: Definitions): Set<string> {
  const heads = new Set<string>();
  const finished = new Map<string, boolean>();
  const stack: { name?: string; next: string[] }[] = [{ next: [...definitions.keys()].reverse() }];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const name = top.next.pop();
    if (name === undefined) {
      if (top.name !== undefined) finished.set(top.name, true);
      stack.pop();
    } else if (!finished.has(name)) {
      finished.set(name, false);
      stack.push({ name, next: directReferences(definitions.get(name) ?? {}) });
    } else if (!finished.get(name)) heads.add(name);
  }
  return heads;
}
