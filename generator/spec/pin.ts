import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod/mini";
import type { Reporter } from "../diagnostics/reporter.js";
import { type Extract, formatVersion } from "../model/facts.js";
import type { BundledSpec } from "./bundled.js";
import { extractKind, extractText } from "./stored.js";
import { type FileKind, jsonText, readVersioned } from "./versioned-json.js";

/** `spec/NAME/pin.json`: which upstream text the committed extract was made from. */
export interface Pin {
  formatVersion: typeof formatVersion;
  /** Where `update` downloads the newest version. */
  address?: string;
  /** Of the document's bytes. */
  sha256: string;
}

const pinKind: FileKind<Pin> = {
  name: "pin",
  shape: z.object({
    formatVersion: z.literal(formatVersion),
    address: z.optional(z.url({ protocol: /^https?$/ })),
    sha256: z.string().check(z.regex(/^[0-9a-f]{64}$/)),
  }),
};

export const sha256Of = (bytes: Uint8Array): string => createHash("sha256").update(bytes).digest("hex");

const pinFile = (spec: BundledSpec) => join(spec.folder, "pin.json");
const extractFile = (spec: BundledSpec) => join(spec.folder, "extract.json");
const cacheFile = (spec: BundledSpec, sha256: string) => join(spec.cache, `${sha256}.md`);

export const readPin = (spec: BundledSpec, reporter: Reporter): Pin | undefined =>
  readVersioned(pinKind, pinFile(spec), reporter);

export const readPinnedExtract = (spec: BundledSpec, reporter: Reporter): Extract | undefined =>
  readVersioned(extractKind, extractFile(spec), reporter);

/** The cached file that holds the pinned text. A damaged copy counts as none. */
export function pinnedTextFile(spec: BundledSpec, pin: Pin | undefined): string | undefined {
  if (!pin) return undefined;
  const file = cacheFile(spec, pin.sha256);
  return existsSync(file) && sha256Of(readFileSync(file)) === pin.sha256 ? file : undefined;
}

export function writePin(
  spec: BundledSpec,
  bytes: Buffer,
  extract: Extract,
  address: string | undefined,
): void {
  const pin: Pin = { formatVersion, address, sha256: sha256Of(bytes) };
  mkdirSync(spec.cache, { recursive: true });
  writeFileAtomic.sync(cacheFile(spec, pin.sha256), bytes);
  // The pin goes first: after a kill here, its text is cached and `generate` reports the older extract.
  writeFileAtomic.sync(pinFile(spec), jsonText(pin));
  writeFileAtomic.sync(extractFile(spec), extractText(extract));
}
