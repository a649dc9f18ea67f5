import { readFileSync } from "node:fs";
import { localPaths } from "../../output/layout.js";
import { packagePath } from "../../package-root.js";
import type { Spec } from "../../spec/spec.js";
import { jsonText } from "../../spec/versioned-json.js";
import { generatedMark, header } from "../code-text.js";
import type { Files } from "../files.js";
import { render } from "../render.js";
import { entryPoints } from "./entry-points.js";
import { sdkPackage } from "./package-json.js";

const tsconfig = {
  compilerOptions: {
    target: "es2023",
    lib: ["es2023", "dom", "dom.iterable"],
    module: "nodenext",
    types: ["node"],
    strict: true,
    verbatimModuleSyntax: true,
    skipLibCheck: true,
    declaration: true,
    rootDir: "src",
    outDir: "dist",
  },
  include: ["src"],
};

/** What makes the folder an npm package that builds and tests by itself. */
export function emitPackages(specs: readonly Spec[]): Files {
  const models = specs.map((spec) => spec.model);
  const view = {
    header: header(...models),
    mark: generatedMark,
    names: models.map((model) => model.name),
    entryPoints: entryPoints
      .filter(({ gives }) => gives)
      .map(({ subpath, gives, needs = [] }) => ({
        subpath,
        gives,
        needs: needs.map((name) => `\`${name}\``).join(" and ") || "Nothing",
      })),
    local: localPaths(specs.map((spec) => spec.config)),
  };
  return new Map([
    [".gitignore", render("output-gitignore", view)],
    [".gitattributes", render("output-gitattributes", view)],
    ["sdk/package.json", jsonText(sdkPackage(specs))],
    ["sdk/LICENSE", readFileSync(packagePath("LICENSE"), "utf8")],
    ["sdk/README.md", render("sdk-readme", view)],
    ["sdk/tsconfig.json", jsonText(tsconfig)],
    ["sdk/vitest.config.ts", render("package-vitest-config", view)],
  ]);
}
