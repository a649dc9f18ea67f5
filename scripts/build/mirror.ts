import { existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { filesUnder } from "../../generator/output/files-under.js";

/** Makes `to` hold the files of `from`. It is never emptied, so a process that runs from it goes on working. */
export function mirror(from: string, to: string): void {
  const stale = new Set(filesUnder(to));
  for (const path of filesUnder(from)) {
    stale.delete(path);
    const [bytes, target] = [readFileSync(join(from, path)), join(to, path)];
    if (existsSync(target) && bytes.equals(readFileSync(target))) continue;
    mkdirSync(dirname(target), { recursive: true });
    writeFileAtomic.sync(target, bytes, { fsync: false });
  }
  // A name that ends in a number is the half-written file of another build.
  for (const path of stale) if (!/\.\d+$/.test(path)) rmSync(join(to, path), { force: true });
}
