import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

/** Every entry below `root` that is no folder, as sorted paths with `/`. Links are listed, not followed. */
export function filesUnder(root: string, skip: (path: string) => boolean = () => false): string[] {
  const visit = (prefix: string): string[] =>
    readdirSync(join(root, prefix), { withFileTypes: true }).flatMap((entry) => {
      const path = prefix + entry.name;
      if (skip(path)) return [];
      return entry.isDirectory() ? visit(`${path}/`) : [path];
    });
  return existsSync(root) ? visit("").sort() : [];
}
