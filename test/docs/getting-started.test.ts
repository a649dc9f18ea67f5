// Runs the page's code on the sources. `npm run check:install` follows all of the page, on the tarballs.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkServer } from "@extgen/host/check";
import { expect, it } from "vitest";
import { gettingStarted } from "../../scripts/support/manual.js";
import { typeErrorsIn, typeScriptProject } from "./support.js";

const { commands, saveFiles } = gettingStarted();

function cups() {
  const folder = typeScriptProject();
  saveFiles(folder);
  return folder;
}

function results(cwd) {
  const env = { ...process.env, NODE_OPTIONS: "--test-reporter=tap" };
  return spawnSync(commands.test, { cwd, env, shell: true, encoding: "utf8" }).stdout.match(
    /^(?:not )?ok .*/gm,
  );
}

it("compiles", () => {
  expect(typeErrorsIn(cups())).toEqual([]);
});

it("passes its own test", () => {
  expect(results(cups())).toEqual([
    "ok 1 - adds a cup on chatgpt-desktop",
    "ok 2 - adds a cup on openwork-chat",
  ]);
});

it("fails on OpenWork without the click", () => {
  const folder = cups();
  const file = join(folder, "counter.test.ts");
  writeFileSync(file, readFileSync(file, "utf8").replace("view.click();", ""));
  expect(results(folder)).toEqual([
    "ok 1 - adds a cup on chatgpt-desktop",
    "not ok 2 - adds a cup on openwork-chat",
  ]);
});

it("passes the check, with a note about HTTP", async () => {
  const [command, ...args] = commands.check.split(" -- ")[1].split(" ");
  const report = await checkServer({ server: { command, args, cwd: cups() } });
  expect(report.counts).toMatchObject({ error: 0, warning: 0 });
  expect(report.findings.map(({ rule }) => rule)).toContain("http-transport");
});
