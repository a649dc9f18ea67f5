import type { Reporter } from "../diagnostics/reporter.js";
import { maxDocumentBytes } from "../markdown/limits.js";

export interface DownloadLimits {
  maxBytes: number;
  timeoutMs: number;
}

export const documentLimits: DownloadLimits = { maxBytes: maxDocumentBytes, timeoutMs: 60_000 };

export const isAddress = (source: string): boolean => /^https?:\/\//i.test(source);

/** A source as it may be shown or stored. A signed URL has its secret in the query or before the host. */
export const withoutSecrets = (source: string): string =>
  isAddress(source) ? source.replace(/[?#].*/s, "").replace(/(?<=^\w+:\/\/)[^/]*@/, "") : source;

function refusal({ status, headers }: Response): string | undefined {
  if (status !== 200) return `the server answered with status ${status}`;
  if (/html/i.test(headers.get("content-type") ?? ""))
    return "it is an HTML page, and not the markdown behind it";
  // `fetch` unpacks a cut-off gzip stream without complaint.
  if ((headers.get("content-encoding") ?? "identity").toLowerCase() !== "identity")
    return "the server compressed it unasked, so it may be cut off";
  // Without either, a connection that breaks looks the same as a document that ends.
  const framed = headers.has("content-length") || /chunked/i.test(headers.get("transfer-encoding") ?? "");
  return framed ? undefined : "the server does not say where the document ends, so it may be cut off";
}

async function fetchWhole(address: string, { maxBytes, timeoutMs }: DownloadLimits): Promise<Buffer> {
  const response = await fetch(address, {
    headers: { accept: "text/markdown, text/plain", "accept-encoding": "identity" },
    signal: AbortSignal.timeout(timeoutMs),
  });
  const reason = refusal(response);
  if (reason) {
    await response.body?.cancel();
    throw new Error(reason);
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  const sink = new WritableStream<Uint8Array>({
    write(chunk) {
      size += chunk.length;
      if (size > maxBytes) throw new Error(`it is larger than ${maxBytes} bytes`);
      chunks.push(chunk);
    },
  });
  await response.body?.pipeTo(sink);
  return Buffer.concat(chunks);
}

function describe(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error.name === "TimeoutError") return "it took too long";
  if (error.message === "terminated") return "the connection was cut off before the end";
  return error.cause instanceof Error && error.cause.message ? error.cause.message : error.message;
}

/** The whole document, or nothing. */
export function download(
  address: string,
  limits: DownloadLimits,
  reporter: Reporter,
): Promise<Buffer | undefined> {
  return fetchWhole(address, limits).catch((error: unknown) => {
    const shown = withoutSecrets(address);
    const reason = describe(error).replaceAll(address, () => shown);
    reporter.report("download-failed", undefined, { address: shown, reason });
    return undefined;
  });
}
