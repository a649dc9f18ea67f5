import { spawnSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { scratch } from "../support/scratch.js";

/** Each field, with a hand-written file that reads or writes it. */
const renamed = {
  userOptions: "form-fields.ts",
  selection: "lint-form.ts",
  entrypoints: "app-metadata.ts",
  layout: "settings-declaration.ts",
  set: "settings-declaration.ts",
  searchTool: "mentions.ts",
  onboardingSkill: "lint-manifest.ts",
  preferredDisplayMode: "lint-ui.ts",
  requestedSchema: "forms.ts",
};

test("a renamed field or a new entrypoint type fails the build of the server helpers", () => {
  const folder = scratch();
  for (const part of ["src", "package.json", "tsconfig.json"])
    cpSync(packagePath("generated/sdk", part), join(folder, part), { recursive: true });
  symlinkSync(packagePath("node_modules"), join(folder, "node_modules"));
  const types = join(folder, "src/openai/types");
  const fields = new RegExp(`\\b(${Object.keys(renamed).join("|")})(?=\\??:)`, "g");
  for (const file of readdirSync(types).map((name) => join(types, name))) {
    const text = readFileSync(file, "utf8")
      .replace(fields, "renamed_$1")
      .replace(/type Entrypoint =\s*\|?/, 'type Entrypoint = { type: "dock" } |');
    writeFileSync(file, text);
  }
  const tsc = packagePath("node_modules/.bin/tsc");
  const { stdout } = spawnSync(tsc, ["-p", folder, "--noEmit", "--pretty", "false"], { encoding: "utf8" });
  const errors = stdout.split(/\n(?! )/);
  const missed = Object.entries({ ...renamed, dock: "lint-tool.ts" }).filter(
    ([name, file]) =>
      !errors.some((error) => error.includes(`/${file}(`) && new RegExp(`['"]${name}['"]`).test(error)),
  );
  expect(missed).toEqual([]);
});
