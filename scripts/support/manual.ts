import { readFileSync } from "node:fs";
import { join } from "node:path";
import { replaceIn } from "./edit.js";
import type { Code, Nodes } from "mdast";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { packagePath } from "../../generator/package-root.js";

const codeIn = (node: Nodes): Code[] =>
  node.type === "code" ? [node] : "children" in node ? node.children.flatMap(codeIn) : [];

export const codeBlocksOf = (markdown: string): Code[] => codeIn(unified().use(remarkParse).parse(markdown));

/** The commands of the getting-started page by their step, and a way to make its edits. */
export function gettingStarted() {
  const blocks = codeBlocksOf(readFileSync(packagePath("docs/getting-started.md"), "utf8"));
  const [create, start, verify, ...others] = blocks
    .filter(({ lang }) => lang === "sh")
    .map(({ value }) => value);
  if (!create || !start || !verify || others.length > 0)
    throw new Error("The getting-started page no longer has three blocks of commands.");

  /** The first line of each block of code says where it goes. */
  function makeEdits(project: string): void {
    for (const { value } of blocks.filter(({ lang }) => lang !== "sh")) {
      const [, file, place, anchor, code] =
        /^\/\/ In (\S+), (above|in place of) `([^`]+)`\n(.*)/s.exec(value) ?? [];
      if (!file || !anchor || !code)
        throw new Error(`This block of the getting-started page has no place:\n${value}`);
      replaceIn(join(project, file), anchor, place === "above" ? `${code}\n${anchor}` : code);
    }
  }
  return { commands: { create, start, verify }, makeEdits };
}
