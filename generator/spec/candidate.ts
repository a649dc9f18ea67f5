import type { Reporter } from "../diagnostics/reporter.js";
import { extractSpec } from "../extract/index.js";
import { decodeSource, readBytes } from "../markdown/read-source.js";
import type { Extract } from "../model/facts.js";
import { documentLimits, download, isAddress, withoutSecrets } from "./download.js";
import { doubtAbout, isHtmlPage } from "./plausible.js";
import { withFormerIds } from "./read-document.js";

/** A document that is offered as the next version of a spec. */
export interface Candidate {
  bytes: Buffer;
  extract: Extract;
}

export interface Offer {
  name: string;
  /** A URL or a file. */
  source: string;
  previous?: Extract;
  /** Take it even if it is unlike the previous version. */
  force?: boolean;
}

async function bytesOf(source: string, reporter: Reporter): Promise<Buffer | undefined> {
  if (isAddress(source)) return download(source, documentLimits, reporter);
  return readBytes(source, reporter);
}

export async function readCandidate(
  { name, source, previous, force }: Offer,
  reporter: Reporter,
): Promise<Candidate | undefined> {
  const shown = withoutSecrets(source);
  const refuse = (reason: string) => {
    reporter.report("update-not-a-spec", undefined, { name, source: shown, reason });
    return undefined;
  };
  const bytes = await bytesOf(source, reporter);
  const document = bytes && decodeSource(shown, bytes, reporter);
  if (!document) return undefined;
  if (!force && isHtmlPage(document.text)) return refuse("it is an HTML page");
  const extract = withFormerIds(extractSpec(document, reporter), previous);
  if (reporter.failed) return undefined;
  const doubt = force ? undefined : doubtAbout(extract, previous);
  return doubt ? refuse(doubt) : { bytes, extract };
}
