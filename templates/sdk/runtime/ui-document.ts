import { fromBase64 } from "./base64.js";
import { valueAt } from "./slot-access.js";

/** The document of a resource's content item and its size, or undefined when it has none. */
export function documentOf(item: unknown): { html: string; bytes: number; isUtf8: boolean } | undefined {
  const text = valueAt(item, ["text"]);
  if (typeof text === "string")
    return { html: text, bytes: new TextEncoder().encode(text).length, isUtf8: true };
  const blob = valueAt(item, ["blob"]);
  if (typeof blob !== "string") return undefined;
  try {
    const bytes = fromBase64(blob);
    return { html: new TextDecoder().decode(bytes), bytes: bytes.length, isUtf8: isUtf8(bytes) };
  } catch {
    return undefined;
  }
}

function isUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
