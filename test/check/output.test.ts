import { readFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { checkServer, formatReport } from "@extgen/host/check";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { listen } from "../support/listen.js";
import { app, failed, serverOf, tool } from "./support/servers.js";
import { wrongServer } from "./support/wrong-server.js";

const formats = ["text", "json", "github"];

/** Puts `text` wherever a report quotes a server. */
const quoting = (text) =>
  serverOf({
    name: text,
    tools: [app(text, { title: undefined, entrypoints: [{ type: text }] }), app("a"), app("b")],
    items: {
      [`ui://${text}`]: { mimeType: text, _meta: { ui: { domain: `${"x".repeat(108)} ${text}` } } },
      "ui://a": () => Promise.reject(new Error(text)),
    },
    results: { b: failed(text) },
  });

describe("a server's text", () => {
  const hostile =
    "\u001b[2J\u009b1m\u0007\r\n::error::forged\n ::add-mask::a ##[error]b \u202e\u2028 %0A::warning::c";

  test.each(formats)("stays text in the %s format, at any width", async (format) => {
    const report = await checkServer({ server: quoting(hostile) });
    for (let width = 40; width <= 100; width += 3) {
      const output = formatReport(report, format, { width });
      const foreign = format === "github" ? output.replace(/^::\w+ title=[^:\n]+::/gm, "") : output;
      expect(output).toContain("forged");
      expect(foreign).not.toMatch(/(?!\n)\p{Cc}|[\u202e\u2028]|^\s*::|##\[/mu);
    }
  });

  test("is whole in JSON but for its control characters, and can't add a line to an annotation", async () => {
    const report = await checkServer({ server: quoting(hostile) });
    expect(JSON.parse(formatReport(report, "json"))).toEqual(report);
    expect(formatReport(report, "github")).toContain("%250A");
  });

  test("is cut short", async () => {
    const report = await checkServer({ server: quoting("long ".repeat(100_000)) });
    const lengths = formatReport(report, "json")
      .split("\n")
      .map(({ length }) => length);
    expect(Math.max(...lengths)).toBeLessThan(1100);
  });
});

describe("an echoed credential is hidden", () => {
  const secret = "s3cr3tValue";
  test.each([
    ["a header", { headers: { "x-key": secret } }, secret],
    ["a token without its scheme", { headers: { authorization: `Bearer ${secret}` } }, secret],
    ["one cookie", { headers: { cookie: `theme=dark; id=${secret}` } }, secret],
    ["a decoded password", { headers: { authorization: `Basic ${btoa(`me:${secret}`)}` } }, secret],
    ["one that JSON escapes", { headers: { "x-key": `a"\\${secret}` } }, `a"\\${secret}`],
    ["one that is cut short", { headers: { "x-key": secret.repeat(200) } }, secret.repeat(200)],
    ["a short one", { headers: { "x-key": "s3cr" } }, "s3cr"],
    ["a query", { path: `?key=${secret}%20x` }, `${secret} x`],
    ["a key in the path", { path: `/${secret}${secret}` }, secret + secret],
  ])("%s", async (_, { headers, path = "" }, echoed) => {
    const { url } = await listen(toNodeHandler(createMcpHandler(quoting(echoed))));
    const report = await checkServer({ server: { url: url + path, headers } });
    expect(report.server.name).toMatch(/^\[(?:header|url)\]$/);
    for (const format of formats) expect(formatReport(report, format)).not.toContain("s3cr");
  });
});

describe("the text format", () => {
  test("is as the guide shows it", async () => {
    const server = serverOf({
      name: "tables",
      tools: [
        app("open", { entrypoints: [{ type: "file", extensions: [".csv"] }] }),
        app("chart"),
        tool("save", { annotations: { readOnlyHint: false, destructiveHint: true, openWorldHint: false } }),
      ],
      items: { "ui://chart": { _meta: { ui: { csp: { connectDomains: ["api.example.com"] } } } } },
    });
    const { url } = await listen(toNodeHandler(createMcpHandler(server)));
    const text = formatReport(await checkServer({ server: { url } }), "text", { width: 80 });
    expect(readFileSync(packagePath("docs/guides/check.md"), "utf8")).toContain(`\n${text}\n`);
  });

  test.each([80, 90, 100])("fits in %i columns, with its marks in line", async (width) => {
    const tools = ["short", "表".repeat(60), "long_".repeat(40)].map((name) => app(name));
    const lines = formatReport(await checkServer({ server: serverOf({ tools }) }), "text", { width }).split(
      "\n",
    );
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
    const starts = lines
      .filter((line) => /^ .* [o!] /.test(line))
      .map((line) => stringWidth(line.split(/ [o!] /)[0]));
    expect([starts.length, new Set(starts).size]).toEqual([5, 1]);
  });

  test.each([40, 50, 60, 70])("splits the grid by vendor in %i columns", async (width) => {
    const text = formatReport(await checkServer({ server: wrongServer() }), "text", { width });
    expect(Math.max(...text.split("\n").map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
    expect(text.match(/^Features$/gm)).toHaveLength(3);
    expect(text).toContain("- not supported");
  });

  test("differs in colour only by its colour", async () => {
    const report = await checkServer({ server: wrongServer() });
    const [plain, coloured] = [false, true].map((colour) => formatReport(report, "text", { colour }));
    expect(coloured).toContain("\u001b[31m✗");
    expect(stripVTControlCharacters(coloured)).toBe(plain);
  });

  test("keeps 1,000 tools to a few screens, with the worst on them", async () => {
    const tools = Array.from({ length: 1000 }, (_, index) => app(`app${index}`, { annotations: {} }));
    const server = serverOf({ tools, items: { "ui://app999": { mimeType: "text/plain" } } });
    const report = await checkServer({ server, hosts: ["openwork-chat"] });
    const lines = formatReport(report).split("\n");
    expect(report.findings).toHaveLength(1002);
    expect(lines.length).toBeLessThan(80);
    expect(lines[lines.indexOf("Apps") + 1]).toMatch(/app999 +✗/);
  });
});
