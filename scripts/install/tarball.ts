import assert from "node:assert/strict";
import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { filesUnder } from "../../generator/output/files-under.js";
import { packagePath } from "../../generator/package-root.js";
import { hasUpstream, readUpstream } from "../../test/support/upstream.js";
import { run, runInstalled } from "./shell.js";

const upstreamDocuments = ["openai/current.md", "openai/previous.md", "openwork/build-an-mcp-app.md"];

/** Sentences and comments that are long enough not to be written twice by chance. */
function upstreamSentences(): string[] {
  return upstreamDocuments
    .flatMap((name) => readUpstream(name).split(/\n|(?<=\.) /))
    .map((piece) => piece.replace(/^[\s>*/-]+|\s*\*\/\s*$/g, ""))
    .filter((piece) => /^[A-Z]/.test(piece) && piece.split(" ").length >= 9);
}

export function checkTarball(tarball: string): void {
  runInstalled(packagePath(), "publint", "run", tarball, "--strict");
  runInstalled(packagePath(), "attw", tarball, "--profile", "esm-only", "--no-definitely-typed");

  const unpacked = mkdtempSync(`${tarball}-`);
  run(unpacked, "tar", "-xzf", tarball);
  const folder = join(unpacked, "package");
  assert.equal(readFileSync(join(folder, "LICENSE"), "utf8"), readFileSync(packagePath("LICENSE"), "utf8"));
  const sentences = hasUpstream ? upstreamSentences() : [];
  assert.ok(!hasUpstream || sentences.length > 0, "No upstream sentence was found to search for.");
  for (const path of filesUnder(folder)) {
    assert.doesNotMatch(path, /(?:^|\/)(?:\.cache|upstream)\//, `${tarball} holds ${path}`);
    const text = readFileSync(join(folder, path), "utf8");
    const quoted = sentences.find((sentence) => text.includes(sentence));
    assert.equal(quoted, undefined, `${path} in ${tarball} holds upstream text`);
  }
}
