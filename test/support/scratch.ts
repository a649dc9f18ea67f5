import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A folder for one test. A value is a file's text, or `{ link }` for a symbolic link. */
export function scratch(entries = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "extgen-test-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [name, entry] of Object.entries(entries)) {
    const path = join(root, name);
    mkdirSync(dirname(path), { recursive: true });
    if (typeof entry === "string") writeFileSync(path, entry);
    else symlinkSync(entry.link, path);
  }
  return root;
}
