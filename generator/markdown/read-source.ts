import { isUtf8 } from "node:buffer";
import { closeSync, openSync, readSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import type { Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { maxDocumentBytes } from "./limits.js";

/** The text of a file, a download or a git object, without its byte order mark. */
export function decodeSource(file: string, bytes: Uint8Array, reporter: Reporter): Source | undefined {
  if (bytes.length > maxDocumentBytes) {
    reporter.report("file-too-large", undefined, { file, limit: maxDocumentBytes / 2 ** 20 });
  } else if (!isUtf8(bytes) || bytes.includes(0)) {
    reporter.report("not-text", undefined, { file });
  } else {
    const text = new TextDecoder().decode(bytes);
    if (text.trim()) return { file, text };
    reporter.report("empty-file", undefined, { file });
  }
  return undefined;
}

/** Stops one byte past the limit. A pipe has no size to ask for beforehand. */
function readBounded(file: string): Buffer {
  const buffer = Buffer.allocUnsafe(maxDocumentBytes + 1);
  const descriptor = openSync(file, "r");
  try {
    let length = 0;
    for (let read = -1; read !== 0; length += read) {
      read = readSync(descriptor, buffer, length, buffer.length - length, null);
    }
    return buffer.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

export function readBytes(file: string, reporter: Reporter): Buffer | undefined {
  try {
    return readBounded(file);
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    const reason = getSystemErrorMap().get(errno)?.[1] ?? message;
    reporter.report("unreadable-file", undefined, { file, reason });
    return undefined;
  }
}

export function readSource(file: string, reporter: Reporter): Source | undefined {
  const bytes = readBytes(file, reporter);
  return bytes && decodeSource(file, bytes, reporter);
}
