import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, it, onTestFinished } from "vitest";
import { packagePath } from "../../generator/package-root.js";

const codeIn = (node) => (node.type === "code" ? [node] : (node.children ?? []).flatMap(codeIn));

function snippetsOf(page, markdown) {
  return codeIn(unified().use(remarkParse).parse(markdown))
    .filter(({ lang }) => lang === "ts" || lang === "typescript")
    .map(({ value, position }) => ({ page, line: position.start.line, code: value }));
}

/** Compiles each snippet as a module of its own. Errors point at the page and its line. */
function compile(snippets) {
  // Inside the project, so that imports resolve as they do for its own code.
  mkdirSync(packagePath(".cache"), { recursive: true });
  const folder = mkdtempSync(packagePath(".cache", "snippets-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  snippets.forEach(({ line, code }, index) =>
    writeFileSync(join(folder, `${index}.ts`), "\n".repeat(line) + code),
  );
  const config = {
    extends: packagePath("tsconfig.json"),
    compilerOptions: { moduleDetection: "force" },
    include: ["*.ts"],
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  const tsc = packagePath("node_modules/typescript/bin/tsc");
  const { stdout, stderr } = spawnSync(process.execPath, [tsc, "--pretty", "false"], {
    cwd: folder,
    encoding: "utf8",
  });
  const located = stdout.replace(
    /^(\d+)\.ts\((\d+),\d+\)/gm,
    (_, index, line) => `${snippets[index].page}:${line}`,
  );
  return (located + stderr).split("\n").filter(Boolean);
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
