import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Code, Nodes } from "mdast";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { packagePath } from "../../generator/package-root.js";

const codeIn = (node: Nodes): Code[] =>
  node.type === "code" ? [node] : "children" in node ? node.children.flatMap(codeIn) : [];

export const codeBlocksOf = (markdown: string): Code[] => codeIn(unified().use(remarkParse).parse(markdown));

/** The commands of the getting-started page by their step, and a way to save its files. */
export function gettingStarted() {
  const blocks = codeBlocksOf(readFileSync(packagePath("docs/getting-started.md"), "utf8"));
  const written = (language: string) =>
    blocks.filter(({ lang }) => lang === language).map(({ value }) => value);
  const [pack, install, preview, check, test, ...others] = written("sh");
  if (!pack || !install || !preview || !check || !test || others.length > 0)
    throw new Error("The getting-started page no longer has five blocks of commands.");

  /** Gives the names of the files, which their first lines hold. */
  const saveFiles = (folder: string): string[] =>
    written("ts").map((code) => {
      const name = /^\/\/ ([\w.]+\.ts)\n/.exec(code)?.[1];
      if (!name) throw new Error(`This block of the getting-started page names no file:\n${code}`);
      writeFileSync(join(folder, name), code);
      return name;
    });
  return { commands: { pack, install, preview, check, test }, saveFiles };
}
