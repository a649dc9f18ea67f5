import { checkServer } from "@extgen/host/check";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { copyOfSamples } from "./support.js";

const command = (...args) => ({
  command: process.execPath,
  args: ["--import", "tsx", ...args],
  cwd: packagePath("."),
});
// On a busy machine, tsx can need more than the default time to start.
const timeout = 50_000;
const problemsIn = ({ findings }) =>
  findings.filter(({ severity, rule }) => severity !== "note" || rule === "directory-hints");

test("check passes the CSV editor, as it is started and with its real page", async () => {
  const report = await checkServer({
    server: command("examples/csv-editor/server/main.ts", copyOfSamples()),
    manifest: packagePath("examples/csv-editor/plugin/.codex-plugin/plugin.json"),
    call: { csv_create: { name: "beds" } },
    timeout,
  });
  expect(problemsIn(report)).toEqual([]);
  expect(report.called).toEqual(expect.arrayContaining(["csv_open", "csv_create"]));
});

test("check passes the dashboard widget", async () => {
  const report = await checkServer({ server: command("examples/dashboard-widget/main.ts"), timeout });
  expect(problemsIn(report)).toEqual([]);
  expect(report.called).toEqual(["water_show"]);
});
