import * as constants from "../openwork/constants.js";
import * as limits from "../openwork/limits.js";
import { fromBase64 } from "../runtime/base64.js";
import { valueAt } from "../runtime/slot-access.js";
import { lintCsp } from "./csp-checks.js";
import { type OpenWorkFinding, shown, utf8Length, withCommas } from "./finding.js";

const uiOf = (holder: unknown, key: string): unknown => valueAt(holder, ["_meta", "ui", key]);

const unreadable = (subject: string, message: string): OpenWorkFinding => ({
  rule: "one-content-item",
  severity: "error",
  subject,
  message,
  fix: "Return one item, with the whole document as its text or its base64 blob.",
  refusal: "invalid_resource",
});

/** The document of a content item and its size, or undefined when it has none. */
export function documentOf(item: unknown): { html: string; bytes: number } | undefined {
  const text = valueAt(item, ["text"]);
  if (typeof text === "string") return { html: text, bytes: utf8Length(text) };
  const blob = valueAt(item, ["blob"]);
  if (typeof blob !== "string") return undefined;
  try {
    const bytes = fromBase64(blob);
    return { html: new TextDecoder().decode(bytes), bytes: bytes.length };
  } catch {
    return undefined;
  }
}

function lintMimeType(subject: string, mimeType: unknown): OpenWorkFinding[] {
  const wanted: string = constants.resourceMimeType;
  if (mimeType === wanted) return [];
  const finding = {
    rule: "resource-mime-type",
    subject,
    message: `mimeType is ${shown(mimeType)}, not ${shown(wanted)}.`,
    fix: `Set it to exactly ${wanted}.`,
  } as const;
  return typeof mimeType === "string" && mimeType.toLowerCase() === wanted
    ? [{ ...finding, severity: "warning" }]
    : [{ ...finding, severity: "error", refusal: "invalid_resource_mime" }];
}

function lintSize(subject: string, bytes: number): OpenWorkFinding[] {
  if (bytes <= limits.maxResourceBytes) return [];
  return [
    {
      rule: "resource-size",
      severity: "error",
      subject,
      message: `The document has ${withCommas(bytes)} bytes, and the limit is ${withCommas(limits.maxResourceBytes)}.`,
      fix: "Minify it, or load large assets from an origin in _meta.ui.csp.resourceDomains.",
      refusal: "resource_too_large",
    },
  ];
}

function lintStart(subject: string, html: string): OpenWorkFinding[] {
  const root = html.search(/<html[\s>]/i);
  const before = html.slice(0, Math.max(root, 0)).trim();
  if (/^(?:<!doctype[^>]*>)?$/i.test(before)) return [];
  return [
    {
      rule: "document-start",
      severity: "warning",
      subject,
      message: `${shown(before)} stands before <html>, where only a doctype may. The App won't be delivered.`,
      fix: "Move comments and other markup inside <html>.",
      refusal: "invalid_resource",
    },
  ];
}

const lintRejectedKeys = (subject: string, item: unknown): OpenWorkFinding[] =>
  constants.rejectedResourceKeys
    .filter((key) => uiOf(item, key) !== undefined)
    .map((key) => ({
      rule: "no-permissions-or-domain",
      severity: "error",
      subject,
      message: `_meta.ui.${key} is ${shown(uiOf(item, key))}, and OpenWork refuses a resource that has it.`,
      fix: `Remove _meta.ui.${key}, and let the App work without it.`,
      refusal: "unsupported_resource_permissions",
    }));

/** Every check of the `contents` that `resources/read` returns for an App's `uri`. */
export function lintResource(uri: string, contents: readonly unknown[]): OpenWorkFinding[] {
  const [item] = contents;
  if (contents.length !== 1)
    return [unreadable(uri, `resources/read returned ${contents.length} items, not 1.`)];
  const document = documentOf(item);
  if (!document) return [unreadable(uri, "The item has neither text nor a valid base64 blob.")];
  return [
    ...lintMimeType(uri, valueAt(item, ["mimeType"])),
    ...lintSize(uri, document.bytes),
    ...lintCsp(uri, uiOf(item, "csp")),
    ...lintRejectedKeys(uri, item),
    ...lintStart(uri, document.html),
  ];
}

/** Compares an App's entry in `resources/list` with what `resources/read` returns for it. */
export function lintListedResource(
  listed: { readonly uri: string },
  contents: readonly unknown[],
): OpenWorkFinding[] {
  const csp = uiOf(listed, "csp");
  if (csp === undefined || uiOf(contents[0], "csp") !== undefined) return [];
  return [
    {
      rule: "csp-on-content-item",
      severity: "warning",
      subject: listed.uri,
      message: `The CSP ${shown(csp)} is only on the resources/list entry. A host that reads only the content item allows no connection.`,
      fix: "Put _meta.ui.csp on the item that resources/read returns.",
    },
  ];
}
