import type { ReadResourceResult } from "@modelcontextprotocol/client";
import { withinTime } from "../../core/time-limit.js";
import { appItemOf, uiResourceOf } from "../../core/ui-resource.js";
import type { Attempt } from "../attempt.js";
import type { Scan } from "./scan.js";

/** HTML that nests very deeply takes a parser quadratic time. */
export const scanLimitMs = 5000;

function htmlOf(uri: string, { value }: Attempt<ReadResourceResult>): string | undefined {
  try {
    return uiResourceOf(uri, appItemOf(uri, value?.contents ?? [])).html;
  } catch {
    // Each family reports an App with no document in its own way.
    return undefined;
  }
}

function bounded(scan: () => Scan): Scan | undefined {
  try {
    return withinTime(scanLimitMs, scan)?.value;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

async function scanOf(html: string): Promise<Scan | undefined> {
  const { scanDocument } = await import("./scan.js");
  const scan = bounded(() => scanDocument(html));
  if (!scan?.scripts.length) return scan;
  const { syntaxErrorOf } = await import("./syntax.js");
  const errors = await Promise.all(scan.scripts.map(syntaxErrorOf));
  return { ...scan, syntaxErrors: errors.filter((error) => error !== undefined) };
}

/** Parses each document once, however many hosts have read it. */
export class Scanner {
  readonly #scans = new Map<string, Scan | undefined>();

  async scan(
    resources: ReadonlyMap<string, Attempt<ReadResourceResult>>,
  ): Promise<Map<string, Scan | undefined>> {
    const scans = new Map<string, Scan | undefined>();
    for (const [uri, read] of resources) {
      const html = htmlOf(uri, read);
      if (html === undefined) continue;
      if (!this.#scans.has(html)) this.#scans.set(html, await scanOf(html));
      scans.set(uri, this.#scans.get(html));
    }
    return scans;
  }
}
