import { checkServer } from "@extgen/host/check";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { cellsOf, rulesOf } from "./support/servers.js";

// Without --stdio these servers would listen on every interface.
const check = (name) =>
  checkServer({
    server: {
      command: process.execPath,
      args: [packagePath(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`), "--stdio"],
    },
    hosts: ["chatgpt-desktop", "openwork-chat"],
    timeout: 50_000,
  });

test.concurrent("basic-vanillajs is accepted", async () => {
  const report = await check("basic-vanillajs");
  expect([cellsOf(report, "get-time"), rulesOf(report, "error"), report.called]).toEqual(["ok ok", [], []]);
});

test.concurrent("system-monitor is accepted, but its polling needs a click", async () => {
  const report = await check("system-monitor");
  expect([cellsOf(report, "get-system-info"), rulesOf(report, "error")]).toEqual(["ok ok", []]);
  expect(report.findings).toContainEqual(
    expect.objectContaining({ rule: "read-only-annotation", subject: 'tool "poll-system-stats"' }),
  );
});

test.concurrent("pdf is refused by OpenWork, for its size and its permissions", async () => {
  const report = await check("pdf");
  expect(cellsOf(report, "display_pdf")).toBe("ok error");
  expect(rulesOf(report, "error")).toEqual(["resource-size", "no-permissions-or-domain"]);
  expect(report.findings[0].message).toContain("4,348,646");
});
