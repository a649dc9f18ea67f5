import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import GithubSlugger from "github-slugger";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, it } from "vitest";
import { oncePerText } from "../../generator/collections.js";
import { anchorsIn } from "../../generator/markdown/markup.js";
import { packagePath } from "../../generator/package-root.js";

const parser = unified().use(remarkParse).use(remarkGfm);
const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
const nodesOf = oncePerText((file) => flatten(parser.parse(readFileSync(file, "utf8"))));

const textOf = (heading) =>
  flatten(heading)
    .map(({ type, value }) => (type === "text" || type === "inlineCode" ? value : ""))
    .join("");

const anchorsOf = oncePerText((file) => {
  const slugger = new GithubSlugger();
  return nodesOf(file).flatMap((node) => {
    if (node.type === "heading") return slugger.slug(textOf(node));
    return node.type === "html" ? anchorsIn(node.value) : [];
  });
});

function resolves(page, link) {
  const url = new URL(link, pathToFileURL(packagePath(page)));
  const file = fileURLToPath(url);
  return existsSync(file) && (!url.hash || anchorsOf(file).includes(decodeURIComponent(url.hash.slice(1))));
}

it("tells a broken link from a sound one", () => {
  const links = ["docs/install.md#the-generator", "#limits", "docs/install.md#absent", "docs/absent.md"];
  expect(links.map((link) => resolves("README.md", link))).toEqual([true, true, false, false]);
});

it("finds the file and the anchor of every relative link", () => {
  // The markdown under test/ is input for the parser.
  const pages = execFileSync("git", ["ls-files", "-z", "*.md", ":!test"], {
    cwd: packagePath(),
    encoding: "utf8",
  })
    .split("\0")
    .filter(Boolean);
  const links = pages.flatMap((page) =>
    nodesOf(packagePath(page))
      .filter(({ url }) => url !== undefined && !URL.canParse(url))
      .map(({ url }) => ({ page, url })),
  );

  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(({ page, url }) => !resolves(page, url))).toEqual([]);
});
