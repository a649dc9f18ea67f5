import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/package-root.js";

const naming = /\b(?:register(?:Tool|AppTool|Entrypoint)|callTool)\(\s*"([^"]+)"/g;

test("the manual and the examples give tools names that every host takes", () => {
  const names = ["docs", "examples"]
    .flatMap((folder) =>
      readdirSync(packagePath(folder), { recursive: true }).map((file) => packagePath(folder, file)),
    )
    .concat(packagePath("README.md"))
    .filter((file) => /\.(?:md|tsx?)$/.test(file) && !file.includes("/node_modules/"))
    .flatMap((file) => Array.from(readFileSync(file, "utf8").matchAll(naming), (match) => match[1]));
  expect(names.length).toBeGreaterThan(5);
  expect(names.filter((name) => !/^[\w-]{1,64}$/.test(name))).toEqual([]);
});
