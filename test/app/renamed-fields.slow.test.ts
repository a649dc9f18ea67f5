import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { typeErrorsIn, typeScriptProject } from "../docs/support.js";

/** Each field that hand-written code writes, by the module and the code that write it. */
const written = [
  ["ifMatch", "openai-app/opened-file.ts", "params.ifMatch ="],
  ["representation", "openai-app/opened-file.ts", "{ representation }"],
  ["structuredContent", "openai-app/conversation.ts", "params.structuredContent ="],
  ["target", "openai-app/conversation.ts", "{ target, send }"],
  ["send", "openai-app/conversation.ts", "{ target, send }"],
  ["audience", "openai-common/content-blocks.ts", 'audience: ["assistant"]'],
  ["writable", "openai-app/file-contents.ts", "writable: metadata"],
  ["displayMode", "app-runtime/standard-client.ts", "const shown"],
  ["platform", "openai-app/extend-client.ts", "?.platform"],
  ["appCapabilities", "app-runtime/connect.ts", "appCapabilities:"],
  ["height", "app-runtime/auto-resize.ts", "{ width, height }"],
  ["etag", "openai-app/file-draft.ts", "contents.etag"],
];

const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

it("fails to compile where hand-written code writes a field that the spec has renamed", () => {
  const folder = typeScriptProject();
  cpSync(packagePath("generated/sdk/src"), join(folder, "src"), { recursive: true });
  writeFileSync(join(folder, "main.ts"), 'import "./src/app/index.js";');
  const declaration = new RegExp(`\\b(${written.map(([field]) => field).join("|")})(?=\\??:)`, "g");
  for (const path of ["openai", "mcp-apps"].flatMap((spec) => filesIn(join(folder, "src", spec, "types")))) {
    writeFileSync(path, readFileSync(path, "utf8").replace(declaration, "$1Renamed"));
  }

  const failingLines = typeErrorsIn(folder).flatMap((error) => {
    const [, file, line] = /^src\/(.+?)\((\d+),/.exec(error) ?? [];
    return file ? `${file} ${readFileSync(join(folder, "src", file), "utf8").split("\n")[line - 1]}` : [];
  });
  const missed = written.filter(
    ([, file, code]) => !failingLines.some((it) => it.startsWith(file) && it.includes(code)),
  );
  expect(missed).toEqual([]);
});
