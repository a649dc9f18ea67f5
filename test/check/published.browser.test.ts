import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { checkServer } from "@extgen/host/check";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { executablePath } from "../../scripts/support/chromium.js";
import { listen } from "../support/listen.js";
import { scratch } from "../support/scratch.js";
import { cellsOf, rulesOf } from "./support/servers.js";

// Without --stdio these servers would listen on every interface.
const check = (name, { before = [], after = [], ...options } = {}) =>
  checkServer({
    server: {
      command: process.execPath,
      args: [
        ...before,
        packagePath(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`),
        "--stdio",
        ...after,
      ],
    },
    hosts: ["standard", "openwork-chat"],
    timeout: 50_000,
    ...options,
  });

const errorsOf = ({ findings }) =>
  findings.filter(({ severity }) => severity === "error").map(({ rule, hosts }) => `${rule} on ${hosts}`);

test("system-monitor is accepted with no tool called, but its polling needs a click", async () => {
  const report = await check("system-monitor");
  expect([cellsOf(report, "get-system-info"), rulesOf(report, "error"), report.called]).toEqual([
    "ok ok",
    [],
    [],
  ]);
  expect(report.findings).toContainEqual(
    expect.objectContaining({ rule: "read-only-annotation", subject: 'tool "poll-system-stats"' }),
  );
});

describe.skipIf(!executablePath)("in a browser", { timeout: 120_000 }, () => {
  test.each(["basic-vanillajs", "basic-react"])("%s is seen working", async (name) => {
    const report = await check(name, { render: true, call: { "get-time": {} } });
    expect([cellsOf(report, "get-time"), errorsOf(report)]).toEqual(["seen seen", []]);
  });

  test("three.js needs eval, and is too large for OpenWork", async () => {
    const report = await check("threejs", { render: true, call: { show_threejs_scene: {} } });
    expect(errorsOf(report)).toEqual(["resource-size on openwork-chat", "blocked-eval on standard"]);
  });

  test("pdf needs a worker or a data: script, and OpenWork refuses its size and its permissions", async () => {
    // The App declares a CDN for fonts. A server of our own takes its place.
    const { origin } = new URL((await listen((_, response) => response.writeHead(404).end())).url);
    const folder = scratch({
      "a.pdf": "%PDF-1.1\ntrailer<<>>\n",
      "own-origin.mjs": `const write = process.stdout.write.bind(process.stdout);
        process.stdout.write = (text, ...rest) => write(String(text).replaceAll("https://unpkg.com", "${origin}"), ...rest);`,
    });
    const args = { url: pathToFileURL(join(folder, "a.pdf")).href };
    const report = await check("pdf", {
      before: ["--import", join(folder, "own-origin.mjs")],
      after: [join(folder, "a.pdf")],
      render: true,
      call: { display_pdf: args, read_pdf_bytes: args },
    });
    expect(errorsOf(report)).toEqual([
      "resource-size on openwork-chat",
      "no-permissions-or-domain on openwork-chat",
      "blocked-load on standard",
    ]);
    const messages = report.findings.map(({ message }) => message).join("\n");
    expect(messages).toMatch(/script from a data: address.*reference host/);
    expect(messages).toMatch(/worker from a blob: address.*reference host/);
  });
});
