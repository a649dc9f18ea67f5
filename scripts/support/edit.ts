import { readFileSync, writeFileSync } from "node:fs";

/** Edits a file as its author would. Throws if the text is not in it. */
export function replaceIn(file: string, old: string, next: string): void {
  const text = readFileSync(file, "utf8");
  if (!text.includes(old)) throw new Error(`${file} does not hold ${JSON.stringify(old)}.`);
  writeFileSync(
    file,
    text.replace(old, () => next),
  );
}
