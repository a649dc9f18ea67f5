import { existsSync, statSync } from "node:fs";
import { join, posix, resolve } from "node:path";
import type { Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { isTypeScriptFile } from "../markdown/document.js";
import { readSource } from "../markdown/read-source.js";
import { filesUnder } from "../output/files-under.js";
import { manifests } from "../output/layout.js";

const mostFiles = 200;

const markdown = /\.(?:md|mdx|markdown)$/i;
const skippedFolder = /(?:^|\/)(?:\.[^/]*|node_modules|supplements)(?:\/|$)/;
/** What a repository has beside a spec. */
const housekeeping =
  /^(?:changelog|contributing|code.of.conduct|licen[cs]e|security|notice|maintainers)\.|\.(?:test|test-d|spec|config)\.[cm]?ts$/i;
const frontPage = /^(?:readme|index|spec|specification)\.\w+$/i;

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/**
 * Of the paths in a folder, those that make up its spec, its front page first: the markdown, the TypeScript that lies
 * beside some, and any `schema.ts`.
 */
export function specFilesAmong(paths: readonly string[]): string[] {
  // A page on security is part of a spec, unless it is the repository's own, which is named in capitals.
  const isHousekeeping = (name: string) => housekeeping.test(name) && !/^[Ss]ecurity/.test(name);
  const kept = paths.filter((path) => !skippedFolder.test(path) && !isHousekeeping(posix.basename(path)));
  const pages = kept.filter((path) => markdown.test(path));
  const folders = new Set(pages.map((path) => posix.dirname(path)));
  const types = kept.filter(
    (file) =>
      isTypeScriptFile({ file }) &&
      (folders.has(posix.dirname(file)) || posix.basename(file) === "schema.ts"),
  );
  const front = pages.filter((path) => frontPage.test(path));
  return [...new Set([...front, ...pages, ...types])];
}

function filesIn(folder: string): string[] {
  const isOutput = (path: string) => existsSync(join(folder, path, manifests.derived));
  return filesUnder(folder, (path) => skippedFolder.test(path) || isOutput(path));
}

/** The supplements that a spec's folder brings with it. */
export function supplementsIn(path: string): string[] {
  const folder = join(path, "supplements");
  const files = isFolder(folder) ? filesUnder(folder) : [];
  return files.filter((file) => markdown.test(file)).map((file) => join(folder, file));
}

/** The texts of these files and folders, or nothing if one can't be read. Markdown comes before TypeScript. */
export function readSpecSources(
  paths: readonly string[],
  reporter: Reporter,
  except: readonly string[] = [],
): Source[] | undefined {
  const seen = new Set(except.map((file) => resolve(file)));
  const files = paths
    .flatMap((path) =>
      isFolder(path) ? specFilesAmong(filesIn(path)).map((file) => join(path, file)) : path,
    )
    .filter((file) => !seen.has(resolve(file)) && seen.add(resolve(file)))
    .sort((a, b) => Number(isTypeScriptFile({ file: a })) - Number(isTypeScriptFile({ file: b })));
  if (files.length === 0 || files.length > mostFiles) {
    const reason =
      files.length === 0 ? "it holds no markdown" : `it holds more than ${mostFiles} files of a spec`;
    reporter.report("unreadable-file", undefined, { file: paths.join(" and "), reason });
    return undefined;
  }
  const sources = files.flatMap((file) => readSource(file, reporter) ?? []);
  return sources.length === files.length ? sources : undefined;
}
