import { hash } from "node:crypto";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod/mini";
import type { Reporter } from "../diagnostics/reporter.js";
import { type Extract, formatVersion } from "../model/facts.js";
import type { BundledSpec } from "./bundled.js";
import { extractFile, indexFile, outlineFile } from "./outline-file.js";
import { isCommit } from "./revision.js";
import { indexText } from "./statement-index.js";
import { type FileKind, jsonText, readVersioned } from "./versioned-json.js";

/** `spec/NAME/pin.json`: which upstream text the outline was made from. */
export interface Pin {
  formatVersion: typeof formatVersion;
  /** Where `update` downloads the newest version. */
  address?: string;
  /** Upstream's commit. */
  revision?: string;
  /** Of the document's bytes. */
  sha256: string;
  /** Of `spec.md` as `update` wrote it, so that the next update notices an edit. */
  outline?: string;
}

const digest = z.string().check(z.regex(/^[0-9a-f]{64}$/));

export const pinKind: FileKind<Pin> = {
  name: "pin",
  version: formatVersion,
  migrate: (released) => ({ ...released, formatVersion }),
  shape: z.object({
    formatVersion: z.literal(formatVersion),
    address: z.optional(z.url({ protocol: /^https?$/ })),
    revision: z.optional(z.string().check(z.refine(isCommit))),
    sha256: digest,
    outline: z.optional(digest),
  }),
};

export const sha256Of = (content: Uint8Array | string): string => hash("sha256", content);

/** Git and editors may change line endings, and add a byte order mark. */
const outlineHash = (text: string): string => sha256Of(text.replaceAll("\r\n", "\n").trim());

export const pinFileName = "pin.json";
const pinFile = (spec: BundledSpec) => join(spec.folder, pinFileName);

export const readPin = (spec: BundledSpec, reporter: Reporter): Pin | undefined =>
  readVersioned(pinKind, pinFile(spec), reporter);

/** Whether `spec.md` holds anything but what the last update wrote, or else `next`. */
export function isEdited(spec: BundledSpec, pin: Pin | undefined, next: readonly string[]): boolean {
  if (!existsSync(outlineFile(spec))) return false;
  return ![pin?.outline, ...next.map(outlineHash)].includes(
    outlineHash(readFileSync(outlineFile(spec), "utf8")),
  );
}

export function writePin(
  spec: BundledSpec,
  pin: Pick<Pin, "address" | "revision" | "sha256">,
  outline: string,
  extract: Extract,
): void {
  // The pin goes last: after a kill before it, the same update runs again.
  writeFileAtomic.sync(outlineFile(spec), outline);
  writeFileAtomic.sync(indexFile(spec), indexText(extract));
  writeFileAtomic.sync(pinFile(spec), jsonText({ formatVersion, ...pin, outline: outlineHash(outline) }));
  rmSync(extractFile(spec), { force: true });
}
