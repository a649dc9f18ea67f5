import { createHash } from "node:crypto";

const header = /^\/\/ Copied by extgen from (.+)\. Edit that file, not this one\. \(checksum (\w+)\)$/m;

/** Line endings and indentation are no edits: git and editors change them unasked. */
const checksumOf = (text: string): string =>
  createHash("sha256").update(text.replace(/\s+/g, "")).digest("hex").slice(0, 12);

/** The copy of a hand-written module. It carries its own checksum, so an edit shows even after a killed run. */
export const withCopyHeader = (text: string, original: string): string =>
  `// Copied by extgen from ${original}. Edit that file, not this one. (checksum ${checksumOf(text)})\n${text}`;

const checksumOfCopy = (copy: string): string => checksumOf(copy.replace(/^\uFEFF/, "").replace(header, ""));

/** The original of a copy that has been edited since it was made. */
export function originalOfEdited(copy: string): string | undefined {
  const [, original, checksum] = header.exec(copy.replace(/^\uFEFF/, "")) ?? [];
  return checksumOfCopy(copy) === checksum ? undefined : original;
}

export const sameCode = (copy: string, other: string): boolean =>
  checksumOfCopy(copy) === checksumOfCopy(other);
