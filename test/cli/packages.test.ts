import { spawnSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { emitPackages } from "../../generator/emit/packages/index.js";
import { packagePath } from "../../generator/package-root.js";
import { put, read, scratch } from "./support/folders.js";

const config = {
  formatVersion: 1,
  behaviour: ["sdk/extra", "host/cli"],
  subpaths: ["sdk/extra"],
  dependencies: { sdk: { left: "^1.0.0" }, host: { right: "^2.0.0" } },
  bin: { "acme-host": "cli/main.js" },
};
const files = Object.fromEntries(emitPackages([{ model: { name: "acme" }, config }]));

test("a spec's configuration reaches the right package", () => {
  const [sdk, host] = ["sdk", "host"].map((name) => JSON.parse(files[`${name}/package.json`]));
  expect(Object.keys(sdk.exports).slice(0, 5)).toEqual([
    "./acme",
    "./app",
    "./server",
    "./runtime",
    "./extra",
  ]);
  expect(Object.keys(host.exports)).toEqual([".", "./package.json"]);
  expect(sdk.dependencies).toEqual({ left: "^1.0.0" });
  expect(host.dependencies).toHaveProperty("right");
  expect(files[".gitignore"]).toContain("\n/host/src/cli/\n");
});

test("a command's shim says when it is not built, and otherwise runs its module", () => {
  const folder = scratch(files);
  const shim = join(folder, "host", JSON.parse(files["host/package.json"]).bin["acme-host"]);
  const run = () => spawnSync(process.execPath, [shim], { encoding: "utf8" });
  expect(run()).toMatchObject({ status: 2, stderr: expect.stringContaining("npm run build") });
  put(folder, { "host/dist/cli/main.js": 'console.log("ran");' });
  expect(run()).toMatchObject({ status: 0, stdout: "ran\n" });
});

test("a build leaves nothing of an earlier one", () => {
  const folder = join(scratch({ ...files, "sdk/dist/gone/index.js": "", "sdk/src/index.ts": "" }), "sdk");
  symlinkSync(packagePath("node_modules"), join(folder, "node_modules"), "junction");
  expect(spawnSync("npm run build", { cwd: folder, shell: true }).status).toBe(0);
  expect(readdirSync(join(folder, "dist"))).toEqual(["index.d.ts", "index.js"]);
});

// `npm ci` does not notice, and would leave a new command unlinked.
test.each(["sdk", "host"])(
  "package-lock.json is in step with generated/%s (else run `npm install`)",
  (name) => {
    const pick = (manifest) =>
      ["dependencies", "devDependencies", "peerDependencies", "bin"].map((key) => manifest[key]);
    const locked = JSON.parse(read(packagePath("package-lock.json"))).packages[`generated/${name}`];
    expect(pick(locked)).toEqual(pick(JSON.parse(read(packagePath("generated", name, "package.json")))));
  },
);
