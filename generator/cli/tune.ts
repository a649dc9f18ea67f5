import { statSync } from "node:fs";
import { setFlagsFromString } from "node:v8";

const smallBytes = 128 * 1024;
const largeBytes = 1024 * 1024;

/** Fits V8 to the size of the documents that this process is about to read. */
export function tuneEngineFor(files: readonly string[]): void {
  const bytes = files.reduce((sum, file) => sum + (statSync(file, { throwIfNoEntry: false })?.size ?? 0), 0);
  // A usual run ends before optimized code pays off, and compiling it would double the CPU time.
  if (bytes < smallBytes) setFlagsFromString("--no-opt");
  // So it would in a longer one, unless only the hottest code is optimized. Later versions lack this flag.
  else if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=1000000");
  // By default the heap grows to four times what is live, which is then most of the peak.
  if (bytes > largeBytes) setFlagsFromString("--heap-growing-percent=40");
}
