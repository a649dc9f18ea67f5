import type { ResourceMetadata } from "../openai/types/index.js";
import type { Params } from "../app-runtime/inbox.js";
import type { Read } from "../app-runtime/slots.js";
import { fromBase64 } from "../runtime/base64.js";
import { ExtensionError } from "../runtime/errors.js";
import { isBase64 } from "../runtime/formats.js";
import { isRecord } from "../runtime/slot-access.js";
import { refusal } from "./errors.js";

/** One version of the opened file. Both views work, whichever the host sent. */
export interface FileContents extends ResourceMetadata {
  writable: boolean;
  mimeType: string | undefined;
  /** Throws `not-text` unless the file is UTF-8. A byte order mark is kept. */
  text(): string;
  bytes(): Uint8Array<ArrayBuffer>;
}

const rule = "read-either-representation";

function decodeText(bytes: Uint8Array): string {
  try {
    // A lenient decoder would damage the file as soon as its text was written back.
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch (cause) {
    throw refusal("not-text", "The file is not UTF-8; use bytes()", rule, cause);
  }
}

function views({ text, blob }: Params): Pick<FileContents, "text" | "bytes"> {
  if (typeof text === "string") return { text: () => text, bytes: () => new TextEncoder().encode(text) };
  if (typeof blob === "string" && isBase64(blob))
    return { text: () => decodeText(fromBase64(blob)), bytes: () => fromBase64(blob) };
  throw new ExtensionError("invalid-result", "The host sent no text or blob for the file", { rule });
}

/** The file at `uri` in a result of `resources/read`. */
export function contentsOf(
  { contents }: Params,
  uri: string,
  readMetadata: Read<ResourceMetadata>,
): FileContents {
  const items = Array.isArray(contents) ? contents.filter(isRecord) : [];
  const item = (items.length === 1 ? items[0] : items.find((candidate) => candidate.uri === uri)) ?? {};
  const metadata = readMetadata(item);
  return {
    ...metadata,
    writable: metadata?.writable === true,
    mimeType: typeof item.mimeType === "string" ? item.mimeType : undefined,
    ...views(item),
  };
}
