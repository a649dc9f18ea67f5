import { join } from "node:path";
import { loadSpecs } from "@extgen/host";
import { checkServer } from "@extgen/host/check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { generatePackage, root, scratchFolder } from "../host/support/generated-host.js";
import { cellsOf, serverOf, structured, tool } from "./support/servers.js";

const folder = scratchFolder();
let specs;
beforeAll(async () => {
  await generatePackage(join(folder.path, "out"), join(root, "examples/notes-spec/notes.md"));
  specs = await loadSpecs([join(folder.path, "out")]);
});
afterAll(folder.remove);

const searching = (findTool, found = { notes: [] }) => ({
  capabilities: { extensions: { "notebook/search": { findTool } } },
  tools: [tool("find")],
  results: { find: structured(found) },
});
const labelled = (_meta) => ({ tools: [tool("find", { _meta })] });
const check = (given, options = {}) =>
  checkServer({
    server: serverOf(given),
    hosts: ["standard"],
    specs,
    call: { find: { query: "" } },
    ...options,
  });

test.each([searching("find"), labelled({ "notebook/label": "Weather" })])(
  "a server that follows a loaded spec passes (%#)",
  async (given) => {
    const report = await check(given);
    expect([cellsOf(report, "notes"), report.findings]).toEqual(["ok", []]);
  },
);

test.each([
  ["a slot of the wrong shape", labelled({ "notebook/label": "" }), "error", /notebook\/label/],
  ["a misspelt key", labelled({ "notebook/Labels": "a" }), "warning", /notebook\/Labels is not read/],
  ["a role whose tool is missing", searching("gone"), "error", /isn't listed/],
  [
    "a role's result of the wrong shape",
    searching("find", { notes: 1 }),
    "error",
    /structuredContent is not valid/,
  ],
  ["no use of the spec", { tools: [tool("find")] }, "warning", /none of its capabilities/],
])("%s is found", async (_, given, severity, message) => {
  const report = await check(given);
  expect(cellsOf(report, "notes")).toBe(severity);
  expect(report.findings.filter((finding) => message.test(finding.message))).toMatchObject([{ severity }]);
});

test("only the standard host follows it", async () => {
  const report = await check(labelled({ "notebook/label": "" }), { hosts: ["standard", "chatgpt-web"] });
  expect(report.findings).toMatchObject([{ hosts: ["standard"] }]);
});
