import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { emitExampleTests, emitFixtures } from "../../generator/emit/fixtures/index.js";
import { packagePath } from "../../generator/package-root.js";
import { refTo } from "../../generator/schema/schema.js";
import { build, modelOf, object, writeFiles } from "./support/build.js";

const types = {
  Ping: object({ count: { type: "integer", minimum: 1 }, note: { type: "string", pattern: "^#" } }, [
    "count",
  ]),
};
const example = (count) => ({
  section: "ping",
  value: { params: { count } },
  bindings: [
    { target: "acme/ping", as: "params", path: ["params"] },
    { target: "tools/call", as: "core", path: [] },
  ],
});
const model = modelOf(types, {
  operations: [
    {
      id: "acme/ping",
      name: "ping",
      kind: "request",
      method: "acme/ping",
      sender: "app",
      receiver: "host",
      params: refTo("Ping"),
    },
  ],
  examples: [example(2)],
});

/** The titles of the emitted tests, by outcome, with `overrides` written over the emitted files. */
function run(overrides) {
  const { folder } = build(model);
  // The round trips need a whole package, and only its validators are built here.
  const tests = [...emitFixtures([{ model, config: {} }])].filter(([path]) => !path.includes("round-trips"));
  writeFiles(folder, [...tests, ...overrides]);
  symlinkSync(packagePath("node_modules"), join(folder, "node_modules"), "junction");
  const vitest = [packagePath("node_modules/vitest/vitest.mjs"), "run", "--reporter=json"];
  const { stdout } = spawnSync(process.execPath, vitest, { cwd: folder, encoding: "utf8" });
  const results = JSON.parse(stdout).testResults.flatMap((file) => file.assertionResults);
  const titles = (status) =>
    results.filter((result) => result.status === status).map((result) => result.title);
  return { passed: titles("passed"), failed: titles("failed") };
}

test("the fixtures pass, and only a wrong example fails", () => {
  const { passed, failed } = run(emitExampleTests(model, [{ ...example(0), section: "upstream" }]));
  expect(passed).toEqual(
    expect.arrayContaining(["example 1 in ping has a valid Ping", 'accepts {"count":1,"note":"#"}']),
  );
  expect(failed).toEqual(["example 1 in upstream has a valid Ping"]);
});

test("a validator that accepts everything fails a test for each constraint", () => {
  const lax = "export const isPing = () => true;\nexport const checkPing = () => [];\n";
  expect(run([["sdk/src/acme/validators/index.ts", lax]]).failed).toEqual([
    "enforces type at []",
    'enforces required at ["count"]',
    'enforces type at ["count"]',
    'enforces minimum at ["count"]',
    'enforces integer at ["count"]',
    'enforces type at ["note"]',
    'enforces pattern at ["note"]',
  ]);
});

test("examples without a value give no file", () => {
  expect(emitExampleTests(model, [{ ...example(1), value: undefined }]).size).toBe(0);
});
