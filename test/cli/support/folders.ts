import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { filesUnder } from "../../../generator/output/files-under.js";

export function put(folder: string, files: Record<string, string | Uint8Array>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** A folder with these files, for the length of one test. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "extgen é "));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  put(folder, files);
  return folder;
}

export const read = (...steps: string[]) => readFileSync(join(...steps), "utf8");

export const contents = (folder: string, skip?: (path: string) => boolean) =>
  Object.fromEntries(filesUnder(folder, skip).map((path) => [path, read(folder, path)]));
