import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import type { Source } from "../diagnostics/diagnostic.js";
import { Reporter } from "../diagnostics/reporter.js";
import { decodeSource, readSource } from "../markdown/read-source.js";
import type { Facts } from "../model/facts.js";
import { isAddress, withoutSecrets } from "../spec/download.js";
import { isHtmlPage } from "../spec/plausible.js";
import { isFolder, readSpecSources, specFilesAmong } from "../spec/spec-files.js";

const largestBlob = 256 * 1024 * 1024;

function readFromGit(name: string, reporter: Reporter): Source | undefined {
  const git = spawnSync("git", ["cat-file", "blob", "--end-of-options", name], { maxBuffer: largestBlob });
  if (git.status === 0) return decodeSource(name, git.stdout, reporter);
  const reason =
    git.error?.message ??
    git.stderr
      .toString()
      .trim()
      .replace(/^fatal: |\.$/g, "");
  reporter.report("diff-git-failed", undefined, { name, reason });
  return undefined;
}

// One letter before `:\` is a Windows drive.
const namesRevision = (name: string) => name.includes(":") && !/^[A-Za-z]:\\/.test(name) && !existsSync(name);

/** The files of the spec in a folder of a git revision, if `name` is such a folder. */
function folderInGit(name: string): string[] | undefined {
  const git = spawnSync(
    "git",
    ["ls-tree", "-r", "-z", "--name-only", "--full-tree", "--end-of-options", name],
    {
      encoding: "utf8",
      maxBuffer: largestBlob,
    },
  );
  const prefix = /[:/]$/.test(name) ? name : `${name}/`;
  return git.status === 0 ? specFilesAmong(git.stdout.split("\0")).map((path) => prefix + path) : undefined;
}

/** One side of a diff: a file or a folder, on disk or as `git-ref:path`. */
export function readSide(name: string, reporter: Reporter): Source[] | undefined {
  if (isFolder(name)) return readSpecSources([name], reporter);
  const files = (!isAddress(name) && namesRevision(name) && folderInGit(name)) || [name];
  const sources = files.flatMap((file) => readText(file, reporter) ?? []);
  if (files.length === 0)
    reporter.report("diff-input-not-a-spec", undefined, { name, reason: "it holds no markdown" });
  return sources.length > 0 && sources.length === files.length ? sources : undefined;
}

function readText(name: string, reporter: Reporter): Source | undefined {
  if (isAddress(name)) {
    reporter.report("diff-input-is-url", undefined, { name: withoutSecrets(name) });
    return undefined;
  }
  return namesRevision(name) ? readFromGit(name, reporter) : readSource(name, reporter);
}

/** The `spec.md` of a spec folder is read with the files beside it, in the same revision. */
async function markdownFacts(source: Source, reporter: Reporter): Promise<Facts> {
  const { readWithNeighbours } = await import("../spec/neighbours.js");
  return readWithNeighbours(source, (name) => readText(name, new Reporter()), reporter);
}

/** The facts of markdown, an extract or a model. */
export async function factsOf(sources: readonly Source[], reporter: Reporter): Promise<Facts | undefined> {
  const [source] = sources;
  if (!source) return undefined;
  const name = source.file;
  if (name.endsWith(".json") || /^\s*\{\s*"/.test(source.text)) {
    return (await import("../spec/stored.js")).readStored(source, reporter);
  }
  const facts =
    sources.length > 1
      ? (await import("../extract/index.js")).extractSpec(sources, reporter)
      : await markdownFacts(source, reporter);
  // What could not be read at all has its own error.
  if (reporter.failed) return undefined;
  const { types, operations, slots, tables, statements } = facts;
  const isPage = isHtmlPage(source.text);
  if (!isPage && [types, operations, slots, tables, statements].some((list) => list.length > 0)) return facts;
  const reason = isPage ? "it is an HTML page" : "it states nothing";
  reporter.report("diff-input-not-a-spec", undefined, { name, reason });
  return undefined;
}
