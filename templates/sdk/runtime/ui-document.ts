import { fromBase64 } from "./base64.js";
import type { Finding } from "./finding.js";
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

const longestShown = 120;

const cspOf = (holder: unknown): unknown => valueAt(holder, ["_meta", "ui", "csp"]);

/** Compares an App's entry in `resources/list` with what `resources/read` returns for it. */
export function lintListedResource(
  listed: { readonly uri: string },
  contents: readonly unknown[],
): Finding<"csp-on-content-item">[] {
  const item = contents.find((each) => valueAt(each, ["uri"]) === listed.uri) ?? contents[0];
  if (cspOf(listed) === undefined || cspOf(item) !== undefined) return [];
  return [
    {
      rule: "csp-on-content-item",
      severity: "warning",
      subject: listed.uri,
      message: `The CSP ${JSON.stringify(cspOf(listed)).slice(0, longestShown)} is only on the resources/list entry. A host that reads only the content item allows no connection.`,
      fix: "Put _meta.ui.csp on the item that resources/read returns.",
    },
  ];
}
