import { join } from "node:path";
import type { Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import type { Extract } from "../model/facts.js";
import { cachedText, withQuotes } from "./cache.js";
import { outlineFileName, readWithIndex } from "./outline-file.js";
import { pinFileName, pinKind } from "./pin.js";
import { indexFileName, indexKind } from "./statement-index.js";
import { type FileKind, parseVersioned } from "./versioned-json.js";

/**
 * The facts of any markdown. The `spec.md` of a spec folder also has the statements of its index, with their
 * text if that is cached. `read` takes a name like the source's own, which may be `REF:PATH`.
 */
export function readWithNeighbours(
  source: Source,
  read: (name: string) => Source | undefined,
  reporter: Reporter,
): Extract {
  const folder = source.file.slice(0, -outlineFileName.length);
  const isInFolder = source.file.endsWith(outlineFileName) && /(?:^|[/\\:])$/.test(folder);
  const beside = <T>(name: string, kind: FileKind<T>) => {
    const found = isInFolder ? read(folder + name) : undefined;
    return found && parseVersioned(kind, found, reporter);
  };
  const index = beside(indexFileName, indexKind);
  const extract = readWithIndex(source, index, reporter);
  if (!index) return extract;
  const cache = join(folder.replace(/^[^:]{2,}:/, ""), "../../.cache");
  return withQuotes(extract, cachedText({ cache }, beside(pinFileName, pinKind)));
}
