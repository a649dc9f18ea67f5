import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { scratch } from "./support/folders.js";

test("V8 accepts the code cache of the built command", () => {
  const folder = scratch({
    "run.mjs": `import { launch } from ${JSON.stringify(pathToFileURL(packagePath("dist/launch.js")))};
      console.log("rejected:", launch().script.cachedDataRejected);`,
  });
  const output = execFileSync(process.execPath, [join(folder, "run.mjs"), "--version"], { encoding: "utf8" });
  expect(output).toContain("rejected: false");
});
