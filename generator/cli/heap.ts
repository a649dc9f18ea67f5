import { statSync } from "node:fs";
import { setFlagsFromString } from "node:v8";

const largeBytes = 1024 * 1024;

/**
 * V8 lets the heap grow to four times what is live before it collects. That is fastest for a usual
 * spec, and would cost a large one more memory than its own data does.
 */
export function restrainHeapFor(files: readonly string[]): void {
  const bytes = files.reduce((sum, file) => sum + (statSync(file, { throwIfNoEntry: false })?.size ?? 0), 0);
  if (bytes > largeBytes) setFlagsFromString("--heap-growing-percent=40");
}
