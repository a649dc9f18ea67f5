import { localPaths } from "../../output/layout.js";
import type { Spec } from "../../spec/spec.js";
import { jsonText } from "../../spec/versioned-json.js";
import { generatedMark, header } from "../code-text.js";
import type { Files } from "../files.js";
import { render } from "../render.js";
import { commandsOf } from "./entry-points.js";
import { hostPackage, sdkPackage } from "./package-json.js";

const tsconfig = (options: object) => ({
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
    ...options,
  },
  include: ["src"],
});

/** A host's behaviour may include pages for the browser. */
const pageOptions = { jsx: "react-jsx", jsxImportSource: "preact" };

/** What makes the two folders npm packages that build and test by themselves. */
export function emitPackages(specs: readonly Spec[]): Files {
  const models = specs.map((spec) => spec.model);
  const commands = commandsOf(specs);
  const view = {
    header: header(...models),
    mark: generatedMark,
    names: models.map((model) => model.name),
    commands,
    local: localPaths(specs.map((spec) => spec.config)),
  };
  return new Map([
    [".gitignore", render("output-gitignore", view)],
    [".gitattributes", render("output-gitattributes", view)],
    ["sdk/package.json", jsonText(sdkPackage(specs))],
    ["host/package.json", jsonText(hostPackage(specs))],
    ...["sdk", "host"].flatMap((name): [string, string][] => [
      [`${name}/README.md`, render(`${name}-readme`, view)],
      [`${name}/tsconfig.json`, jsonText(tsconfig(name === "host" ? pageOptions : {}))],
      [`${name}/vitest.config.ts`, render("package-vitest-config", view)],
    ]),
    ...commands.map(({ shim, module }): [string, string] => [
      `host/${shim}`,
      render("package-command", { ...view, module: JSON.stringify(module) }),
    ]),
  ]);
}
