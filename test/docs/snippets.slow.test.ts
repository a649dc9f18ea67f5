import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { codeBlocksOf } from "../../scripts/support/manual.js";
import { typeErrorsIn, typeScriptProject } from "./support.js";

function snippetsOf(page, markdown) {
  return codeBlocksOf(markdown)
    .filter(({ lang }) => ["ts", "tsx", "typescript"].includes(lang))
    .map(({ value, position, lang }) => ({ page, lang, line: position.start.line, code: value }));
}

/** Compiles each snippet as a module of its own. Errors point at the page and its line. */
function compile(snippets) {
  const folder = typeScriptProject();
  snippets.forEach(({ line, lang, code }, index) => {
    const [ending, pragma] = lang === "tsx" ? ["tsx", "/** @jsxImportSource react */"] : ["ts", ""];
    writeFileSync(join(folder, `${index}.${ending}`), pragma + "\n".repeat(line) + code);
  });
  return typeErrorsIn(folder).map((error) =>
    error.replace(/^(\d+)\.tsx?\((\d+),\d+\)/, (_, index, line) => `${snippets[index].page}:${line}`),
  );
}

/** The folders whose TypeScript blocks are programs. Elsewhere in the manual they are parts of specs. */
const folders = ["docs/guides", "docs/hosts"];

it("compiles every TypeScript block of the README, the guides and the pages on hosts", () => {
  const pages = [
    "README.md",
    "host/README.md",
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
  // A declaration of tools holds for its whole program.
  const declarations = snippets.filter(({ code }) => code.includes("interface ServerTools"));
  for (const declaration of declarations) expect(compile([declaration])).toEqual([]);
  const programs = snippets.filter((snippet) => !declarations.includes(snippet));
  expect(compile([...programs, ...wrong])).toEqual([expect.stringMatching(/^wrong\.md:4: error TS2322/)]);
});
