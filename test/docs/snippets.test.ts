import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { codeBlocksOf } from "../../scripts/support/manual.js";
import { typeErrorsIn, typeScriptProject } from "./support.js";

function snippetsOf(page, markdown) {
  return codeBlocksOf(markdown)
    .filter(({ lang }) => lang === "ts" || lang === "typescript")
    .map(({ value, position }) => ({ page, line: position.start.line, code: value }));
}

/** Compiles each snippet as a module of its own. Errors point at the page and its line. */
function compile(snippets) {
  const folder = typeScriptProject();
  snippets.forEach(({ line, code }, index) =>
    writeFileSync(join(folder, `${index}.ts`), "\n".repeat(line) + code),
  );
  return typeErrorsIn(folder).map((error) =>
    error.replace(/^(\d+)\.ts\((\d+),\d+\)/, (_, index, line) => `${snippets[index].page}:${line}`),
  );
}

/** The folders whose TypeScript blocks are programs. Elsewhere in the manual they are parts of specs. */
const folders = ["docs/guides", "docs/hosts"];

it("compiles every TypeScript block of the README, the guides and the pages on hosts", () => {
  const pages = [
    "README.md",
    ...folders.flatMap((folder) =>
      readdirSync(packagePath(folder))
        .filter((name) => name.endsWith(".md"))
        .map((name) => `${folder}/${name}`),
    ),
  ];
  const snippets = pages.flatMap((page) => snippetsOf(page, readFileSync(packagePath(page), "utf8")));
  // One block is wrong on purpose, which shows that the compiler ran and that its errors are seen.
  const wrong = snippetsOf("wrong.md", '# Wrong\n\n```ts\nconst count: number = "1";\n```\n');

  expect(snippets.length).toBeGreaterThan(10);
  expect(compile([...snippets, ...wrong])).toEqual([expect.stringMatching(/^wrong\.md:4: error TS2322/)]);
});
