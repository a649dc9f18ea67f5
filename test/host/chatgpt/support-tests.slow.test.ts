import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { emitSupportTests } from "../../../generator/emit/support-tests/index.js";
import { readSpec } from "../../support/spec-text.js";
import { generateHost, root, run, scratchFolder } from "../support/generated-host.js";

const folder = scratchFolder();
const out = join(folder.path, "out/sdk");
beforeAll(() => generateHost(folder.path, join(root, "test/host/support/acme.md"), "--name", "acme"));
afterAll(folder.remove);

async function verdicts() {
  const report = join(folder.path, "report.json");
  const args = ["run", "support", "--root", out, "--reporter=json", "--outputFile", report];
  await run("node_modules/vitest/vitest.mjs", ...args).catch(() => "A failed test is in the report.");
  const [{ assertionResults }] = JSON.parse(readFileSync(report, "utf8")).testResults;
  return assertionResults.map(({ fullName, status }) => `${fullName} ${status}`);
}

test("a cell is checked against the stub, and fails when the stub disagrees", async () => {
  expect(await verdicts()).toEqual([
    "Pins desk: supported passed",
    "Pins phone: unsupported passed",
    "Badges desk: supported skipped",
    "Badges phone: supported skipped",
  ]);
  const stub = join(out, "src/acme/host-spec.ts");
  writeFileSync(stub, readFileSync(stub, "utf8").replaceAll('platforms: ["desk"]', 'platforms: ["phone"]'));
  expect((await verdicts()).slice(0, 2)).toEqual([
    "Pins desk: supported failed",
    "Pins phone: unsupported failed",
  ]);
});

test("a spec with no platform table gets no test file", () => {
  expect(emitSupportTests([{ model: readSpec("# Empty\n").model, config: { formatVersion: 1 } }]).size).toBe(
    0,
  );
});
