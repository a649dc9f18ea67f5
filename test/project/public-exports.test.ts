import { readFileSync } from "node:fs";
import { Project, SymbolFlags } from "ts-morph";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/package-root.js";

const header = `# What each public subpath of @extgen/sdk exports, but for the types and validators of a spec,
# whose changes \`extgen diff\` reports. Refresh: npx vitest run test/project/public-exports.test.ts -u
`;

test("the public exports are those of the committed list", async () => {
  const project = new Project({ skipLoadingLibFiles: true, compilerOptions: { noResolve: true, types: [] } });
  project.addSourceFilesAtPaths(packagePath("generated/sdk/src/**/*.ts"));
  const { exports } = JSON.parse(readFileSync(packagePath("generated/sdk/package.json"), "utf8"));
  const subpaths = Object.keys(exports).filter((key) => exports[key].types && !key.endsWith("internal"));

  const sections = subpaths.sort().map((subpath) => {
    const entry = project.getSourceFileOrThrow(packagePath("generated/sdk/src", subpath, "index.ts"));
    const names = entry.getExportSymbols().flatMap((symbol) => {
      const target = symbol.getAliasedSymbol() ?? symbol;
      const file = target.getDeclarations()[0]?.getSourceFile().getFilePath() ?? "";
      if (/\/src\/[^/]+\/(?:types|validators)\//.test(file)) return [];
      return `  ${symbol.getName()}${target.getFlags() & SymbolFlags.Value ? "" : " (type)"}\n`;
    });
    expect(names, subpath).not.toEqual([]);
    return `\n@extgen/sdk${subpath.slice(1)}\n${names.sort().join("")}`;
  });
  await expect(header + sections.join("")).toMatchFileSnapshot("public-exports.txt");
});
