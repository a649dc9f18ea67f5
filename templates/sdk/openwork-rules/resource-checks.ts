import * as constants from "../openwork/constants.js";
import * as limits from "../openwork/limits.js";
import { isRecord, valueAt } from "../runtime/slot-access.js";
import { documentOf } from "../runtime/ui-document.js";
import { lintCsp } from "./csp-checks.js";
import { lintDocumentStart } from "./document-checks.js";
import { type OpenWorkFinding, shown, withCommas } from "./finding.js";

const uiOf = (holder: unknown, key: string): unknown => valueAt(holder, ["_meta", "ui", key]);

const unreadable = (subject: string, message: string): OpenWorkFinding => ({
  rule: "one-content-item",
  severity: "error",
  subject,
  message,
  fix: "Return one item, with the whole document as its text or its base64 blob.",
  refusal: "invalid_resource",
});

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

const lintRejectedKeys = (subject: string, item: unknown): OpenWorkFinding[] =>
  constants.rejectedResourceKeys.flatMap((key): OpenWorkFinding[] => {
    const value = uiOf(item, key);
    if (value === undefined) return [];
    const fix = `Remove _meta.ui.${key}, and let the App work without it.`;
    const finding = { rule: "no-permissions-or-domain", subject, fix } as const;
    if (key === "permissions" && isRecord(value) && Object.keys(value).length === 0) {
      const message =
        "_meta.ui.permissions is empty. OpenWork lets that through, but documents that it refuses the key.";
      return [{ ...finding, severity: "warning", message }];
    }
    const message = `_meta.ui.${key} is ${shown(value)}, and OpenWork refuses a resource that has it.`;
    return [{ ...finding, severity: "error", message, refusal: "unsupported_resource_permissions" }];
  });

const itemsAt = (uri: string, contents: readonly unknown[]) =>
  contents.filter((item) => valueAt(item, ["uri"]) === uri);

function lintItem(uri: string, item: unknown): OpenWorkFinding[] {
  const document = documentOf(item);
  if (!document) return [unreadable(uri, "The item has neither text nor a valid base64 blob.")];
  if (!document.isUtf8) {
    return [
      {
        ...unreadable(uri, "The blob is not UTF-8."),
        severity: "warning",
        fix: "Save the document as UTF-8.",
      },
    ];
  }
  return [
    ...lintMimeType(uri, valueAt(item, ["mimeType"])),
    ...lintSize(uri, document.bytes),
    ...lintCsp(uri, uiOf(item, "csp")),
    ...lintRejectedKeys(uri, item),
    ...lintDocumentStart(uri, document.html),
  ];
}

/** Every check of the `contents` that `resources/read` returns for an App's `uri`. */
export function lintResource(uri: string, contents: readonly unknown[]): OpenWorkFinding[] {
  const own = itemsAt(uri, contents);
  const miscounted = unreadable(uri, `resources/read returned ${contents.length} items, not 1.`);
  if (own.length === 0 && contents.length === 1) {
    const message = `The item's uri is ${shown(valueAt(contents[0], ["uri"]))}, not the tool's.`;
    return [{ ...unreadable(uri, message), severity: "warning", fix: `Set its uri to ${uri}.` }];
  }
  if (own.length !== 1) return [miscounted];
  if (contents.length === 1) return lintItem(uri, own[0]);
  const { refusal: _, ...tolerated } = miscounted;
  const message = `${miscounted.message} OpenWork skips those with another uri, but documents exactly one.`;
  return [{ ...tolerated, severity: "warning", message }, ...lintItem(uri, own[0])];
}
