import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { writeProject } from "../../scripts/new/project.js";
import { scratch } from "../support/scratch.js";

it.each([
  ["Mon Café", "mon-cafe"],
  ["日本語", "notes"],
])("writes a project in %s that names its tarballs", (name, packageName) => {
  const folder = join(scratch(), "plugins", name);
  writeProject(folder, scratch({ "extgen-host-1.2.3.tgz": "", "extgen-sdk-1.2.3.tgz": "" }));
  expect(JSON.parse(readFileSync(join(folder, "package.json"), "utf8"))).toMatchObject({
    name: packageName,
    dependencies: { "@extgen/sdk": "file:vendor/extgen-sdk-1.2.3.tgz" },
    devDependencies: { "@extgen/host": "file:vendor/extgen-host-1.2.3.tgz" },
  });
  expect(readdirSync(folder)).toEqual(expect.arrayContaining([".gitignore", "vendor", "vite.config.ts"]));
});

it("refuses a folder that is not empty, and leaves it as it is", () => {
  const cwd = scratch({ "mine/package.json": "{}" });
  const args = ["--prefix", packagePath(), "run", "-s", "new", "--", "mine"];
  const { status, stderr } = spawnSync("npm", args, {
    cwd,
    env: { ...process.env, INIT_CWD: undefined },
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining(`${join(cwd, "mine")} is not empty`)]);
  expect(readdirSync(join(cwd, "mine"))).toEqual(["package.json"]);
});

it("asks for the versions of packages that this project is tested with", () => {
  const read = (file) => JSON.parse(readFileSync(packagePath(file), "utf8"));
  const { dependencies, devDependencies } = read("starter/package.json");
  expect(read("package.json").devDependencies).toMatchObject({ ...dependencies, ...devDependencies });
});
