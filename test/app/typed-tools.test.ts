import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { typeErrorsIn, typeScriptProject } from "../docs/support.js";

// A declaration changes the types of a whole program, so these files are a program of their own.
it("types tool calls and hooks from a declaration file", () => {
  const folder = typeScriptProject();
  for (const name of ["tools.d.ts", "usage.ts"])
    writeFileSync(join(folder, name), readFileSync(new URL(`typed-tools/${name}`, import.meta.url)));
  expect(typeErrorsIn(folder)).toEqual([]);
});
