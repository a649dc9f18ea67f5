import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { Reporter } from "../diagnostics/reporter.js";
import { extractSpec } from "../extract/index.js";
import { decodeSource } from "../markdown/read-source.js";
import type { Extract } from "../model/facts.js";
import type { BundledSpec } from "./bundled.js";
import { documentLimits, download } from "./download.js";
import { type Pin, sha256Of } from "./pin.js";
import { addressAt } from "./revision.js";

type Place = Pick<BundledSpec, "cache">;

/** The upstream text that a pin names. */
export interface PinnedText {
  /** A file or a URL. */
  source: string;
  bytes: Buffer;
}

const cacheFile = ({ cache }: Place, sha256: string) => join(cache, `${sha256}.md`);

export function writeCache(spec: Place, bytes: Buffer): void {
  mkdirSync(spec.cache, { recursive: true });
  writeFileAtomic.sync(cacheFile(spec, sha256Of(bytes)), bytes);
}

/** A damaged copy counts as none. */
export function cachedText(spec: Place, pin: Pin | undefined): PinnedText | undefined {
  const source = pin && cacheFile(spec, pin.sha256);
  if (!source || !existsSync(source)) return undefined;
  const bytes = readFileSync(source);
  return sha256Of(bytes) === pin.sha256 ? { source, bytes } : undefined;
}

/** The text at the pin's commit, or else at its address if that still has the pin's hash. */
export async function downloadPinned(
  pin: Pin | undefined,
  reporter: Reporter,
): Promise<PinnedText | undefined> {
  if (!pin?.address) return undefined;
  const source = addressAt(pin.address, pin.revision);
  const bytes = await download(source, documentLimits, reporter);
  const isByCommit = pin.revision !== undefined && source.includes(pin.revision);
  return bytes && (isByCommit || sha256Of(bytes) === pin.sha256) ? { source, bytes } : undefined;
}

/** `extract` with the text of each sentence and comment that the pinned document has, for quoting. */
export function withQuotes(extract: Extract, pinned: PinnedText | undefined): Extract {
  const quiet = new Reporter();
  const document = pinned && decodeSource(pinned.source, pinned.bytes, quiet);
  if (!document) return extract;
  const { statements, types } = extractSpec(document, quiet);
  const said = [...statements, ...types.flatMap(({ comments = [] }) => comments)];
  const texts = new Map(said.map(({ fingerprint, text }) => [fingerprint, text]));
  const quoted = <T extends { fingerprint?: string; text?: string }>(item: T): T => ({
    ...item,
    text: item.text ?? texts.get(item.fingerprint),
  });
  return {
    ...extract,
    statements: extract.statements.map(quoted),
    types: extract.types.map((type) => ({ ...type, comments: type.comments?.map(quoted) })),
  };
}
