import { readFileSync } from "node:fs";
import { localPaths } from "../../output/layout.js";
import { packagePath } from "../../package-root.js";
import type { Spec } from "../../spec/spec.js";
import { jsonText } from "../../spec/versioned-json.js";
import { generatedMark, header } from "../code-text.js";
import type { Files } from "../files.js";
import { render } from "../render.js";
import { defaultIdentity } from "./identity.js";
import { sdkPackage } from "./package-json.js";
import { readme } from "./readme.js";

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
export function emitPackages(specs: readonly Spec[], identity = defaultIdentity): Files {
  const models = specs.map((spec) => spec.model);
  const view = {
    header: header(...models),
    mark: generatedMark,
    local: localPaths(specs.map((spec) => spec.config)),
  };
  return new Map([
    [".gitignore", render("output-gitignore", view)],
    [".gitattributes", render("output-gitattributes", view)],
    ["sdk/package.json", jsonText(sdkPackage(specs, identity))],
    ["sdk/LICENSE", readFileSync(packagePath("LICENSE"), "utf8")],
    ["sdk/README.md", readme(specs, identity)],
    ["sdk/tsconfig.json", jsonText(tsconfig)],
    ["sdk/vitest.config.ts", render("package-vitest-config", view)],
  ]);
}
