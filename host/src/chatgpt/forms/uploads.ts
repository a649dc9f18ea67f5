import { type Issue, issueAt } from "@extgen/sdk/internal";
import mime from "mime";
import { isWindowsPath, stepsOf } from "../files/store.js";
import type { ShownField, Upload } from "./fields.js";

/** By the rules of HTML's `accept`: an extension, a MIME type or a wildcard, in any case. */
export function isAccepted({ kind, accept = [] }: Upload, name: string): boolean {
  if (kind === "directory" || accept.length === 0) return true;
  const type = mime.getType(name) ?? "";
  return accept.some((entry) => {
    const wanted = entry.trim().toLowerCase();
    if (wanted.startsWith(".")) return name.toLowerCase().endsWith(wanted);
    return wanted === "*/*" || wanted === type || wanted === type.replace(/\/.*/, "/*");
  });
}

export function fileUriOf(absolutePath: string): string {
  const encoded = stepsOf(absolutePath).map(encodeURIComponent).join("/");
  if (!isWindowsPath(absolutePath)) return `file://${encoded}`;
  return encoded.startsWith("//") ? `file:${encoded}` : `file:///${encoded.replace("%3A", ":")}`;
}

export const acceptedFiles = ({ accept = [] }: Upload): string => `a file of the type ${accept.join(" or ")}`;

/** The issues of the resources in an answer that the user would have had to add. */
export function uploadIssues({ name, upload, choices }: ShownField, answer: unknown): Issue[] {
  if (!upload) return [];
  const offered = new Set(choices.map(({ value }) => value));
  const isRefused = (uri: unknown) =>
    typeof uri === "string" && !offered.has(uri) && !isAccepted(upload, uri);
  return [answer].flat().some(isRefused) ? [issueAt([name], `an option, or ${acceptedFiles(upload)}`)] : [];
}
