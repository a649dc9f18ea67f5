import { statSync } from "node:fs";
import { setFlagsFromString } from "node:v8";

const smallBytes = 128 * 1024;
const largeBytes = 1024 * 1024;

export const sizeOfFiles = (files: readonly string[]): number =>
  files.reduce((sum, file) => sum + (statSync(file, { throwIfNoEntry: false })?.size ?? 0), 0);

/** Fits V8 to the size of the documents that this process is about to read. */
export function tuneEngineFor(bytes: number): void {
  // A usual run ends before optimized code pays off, and compiling it would double the CPU time.
  if (bytes < smallBytes) setFlagsFromString("--no-opt");
  // By default the heap grows to four times what is live, which is then most of the peak.
  else if (bytes > largeBytes) setFlagsFromString("--heap-growing-percent=40");
  // In between, only the hottest code pays off. Later versions of V8 lack this flag.
  else if (process.versions.node.startsWith("20.")) setFlagsFromString("--interrupt-budget=1000000");
}
