import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { HostError, valueAt } from "@extgen/sdk/internal";
import writeFileAtomic from "write-file-atomic";
import { header } from "./declarations.js";

export type FileState = "current" | "stale" | "missing";

/** Refuses a file that someone else wrote. A byte order mark and Windows line endings make no difference. */
export async function stateOf(file: string, text: string): Promise<FileState> {
  const bytes = await readFile(file).catch((error: unknown) => {
    if (valueAt(error, ["code"]) === "ENOENT") return undefined;
    const reason = String(valueAt(error, ["code"]));
    throw new HostError("invalid-options", `${JSON.stringify(file)} can't be read as a file (${reason}).`);
  });
  const saved = new TextDecoder().decode(bytes).replaceAll("\r\n", "\n").trim();
  if (!saved) return "missing";
  if (saved.includes(header)) return saved === text.trim() ? "current" : "stale";
  throw new HostError(
    "invalid-options",
    `${JSON.stringify(file)} was not written by \`extgen-host types\`, or is no longer UTF-8. Delete it, or name another file.`,
  );
}

/** Leaves a current file alone, so that nothing that watches it wakes. Resolves to whether it wrote. */
export async function save(file: string, text: string): Promise<boolean> {
  if ((await stateOf(file, text)) === "current") return false;
  await mkdir(dirname(file), { recursive: true });
  await writeFileAtomic(file, text);
  return true;
}
