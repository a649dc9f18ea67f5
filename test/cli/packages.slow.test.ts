import { spawnSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { emitPackages } from "../../generator/emit/packages/index.js";
import { packagePath } from "../../generator/package-root.js";
import { readSpec } from "../support/spec-text.js";
import { put, read, scratch } from "./support/folders.js";

const config = {
  formatVersion: 1,
  behaviour: ["sdk/extra"],
  subpaths: ["sdk/extra"],
  dependencies: { sdk: { left: "^1.0.0" } },
};
const files = Object.fromEntries(emitPackages([{ model: readSpec("# Acme").model, config }]));

test("a spec's configuration reaches the package", () => {
  const sdk = JSON.parse(files["sdk/package.json"]);
  expect(Object.keys(sdk.exports)).toEqual(expect.arrayContaining(["./acme", "./host", "./extra"]));
  expect(sdk.dependencies).toEqual({ left: "^1.0.0" });
  expect(files[".gitignore"]).toContain("\n/sdk/src/extra/\n");
});

test("the host's command says when it is not built, and otherwise runs its module", () => {
  const folder = scratch({
    "package.json": '{ "type": "module" }',
    "bin/extgen-host.js": read(packagePath("host/bin/extgen-host.js")),
  });
  const run = () => spawnSync(process.execPath, [join(folder, "bin/extgen-host.js")], { encoding: "utf8" });
  expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining("npm run build") });
  put(folder, { "dist/cli/main.js": 'console.log("ran");' });
  expect(run()).toMatchObject({ status: 0, stdout: "ran\n" });
});

test("a build leaves nothing of an earlier one", () => {
  const folder = join(scratch({ ...files, "sdk/dist/gone/index.js": "", "sdk/src/index.ts": "" }), "sdk");
  symlinkSync(packagePath("node_modules"), join(folder, "node_modules"), "junction");
  expect(spawnSync("npm run build", { cwd: folder, shell: true }).status).toBe(0);
  expect(readdirSync(join(folder, "dist"))).toEqual(["index.d.ts", "index.js"]);
});

// `npm ci` does not notice, and would leave a new command unlinked.
test.each(["generated/sdk", "host"])(
  "package-lock.json is in step with %s (else run `npm install`)",
  (name) => {
    const pick = (manifest) =>
      ["dependencies", "devDependencies", "peerDependencies", "bin"].map((key) => manifest[key]);
    const locked = JSON.parse(read(packagePath("package-lock.json"))).packages[name];
    expect(pick(locked)).toEqual(pick(JSON.parse(read(packagePath(name, "package.json")))));
  },
);
