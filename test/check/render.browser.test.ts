import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { checkServer, formatReport } from "@extgen/host/check";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { parse } from "parse5";
import { PNG } from "pngjs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { executablePath } from "../../scripts/support/chromium.js";
import { listen } from "../support/listen.js";
import { scratch } from "../support/scratch.js";
import { extgenHost } from "./support/command.js";
import { app, cellsOf, serverOf, structured, tool } from "./support/servers.js";

const hello = '{ protocolVersion: "2026-01-26", appInfo: { name: "a", version: "1" }, appCapabilities: {} }';

/** An App on the bare protocol. `start` runs after the handshake, and `onResult` with the tool's result. */
const page = ({ before = "", start = 'draw("Hello")', onResult = "", params = hello }) => `<!doctype html>
<html><head></head><body><script>
const send = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
const draw = (text) => document.body.append(text);
const call = (name) => send({ id: name, method: "tools/call", params: { name } });
addEventListener("message", ({ data }) => {
  if (data.method === "ui/notifications/tool-result") { ${onResult} }
  if (data.id !== 0 || !data.result) return;
  document.documentElement.style.colorScheme = data.result.hostContext.theme;
  send({ method: "ui/notifications/initialized" });
  ${start};
});
${before};
send({ id: 0, method: "ui/initialize", params: ${params} });
</script></body></html>`;

const unmarked = { annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false } };

/** A server with one App for each page. */
const serving = (pages, { tools = [], csp, ...more } = {}) =>
  serverOf({
    tools: [
      ...Object.keys(pages).map((name) => app(name, name.startsWith("uncalled") ? unmarked : {})),
      ...tools,
    ],
    items: Object.fromEntries(
      Object.entries(pages).map(([name, text]) => [`ui://${name}`, { text, _meta: { ui: { csp } } }]),
    ),
    ...more,
  });

const findingsOf = ({ findings }, name) => findings.filter(({ subject }) => subject === `tool "${name}"`);
const verdictsOf = (report, name) =>
  findingsOf(report, name).map(({ severity, rule }) => `${severity} ${rule}`);

// A server that no App declares.
let strayRequests = 0;
const bystander = createServer((_, response) => response.end(String(++strayRequests)));
await once(bystander.listen(0, "127.0.0.1"), "listening");
const undeclared = `http://127.0.0.1:${bystander.address().port}`;
afterAll(() => bystander.close());

describe.skipIf(!executablePath)("rendering", () => {
  const cases = {
    works: [page({}), []],
    late: [page({ start: 'setTimeout(() => draw("Hello"), 600)' }), []],
    fromResult: [page({ start: "", onResult: "draw(data.params.structuredContent.n)" }), []],
    probesEval: [page({ before: 'try { new Function("") } catch {}' }), []],
    silent: ["<p>Hello</p>", ["warning handshake"], /never sent ui\/initialize/],
    invalid: [page({ before: 'draw("Hello")', params: "{}" }), ["error handshake"], /appInfo/],
    throwsFirst: [
      page({ before: 'throw new Error("Out of cheese")' }),
      ["error uncaught-error", "error handshake", "error empty-frame"],
      /empty\. The likely cause: .*Out of cheese/,
    ],
    throwsLater: [
      page({ start: 'draw("Hello"); throw new Error("Oops")' }),
      ["error uncaught-error"],
      /Oops\. That is at line \d+/,
    ],
    needsEval: [page({ start: 'draw(eval("1 + 1"))' }), ["error blocked-eval", "error empty-frame"], /eval/],
    showsEvalError: [
      page({ start: 'try { eval("1 + 1") } catch (error) { draw(error.message) }' }),
      ["error blocked-eval"],
      /reference host/,
    ],
    survivesEval: [page({ start: 'try { eval("1 + 1") } catch {} draw("Hello")' }), ["warning blocked-eval"]],
    addsScript: [
      page({
        start: `draw("Hello"); document.head.append(Object.assign(document.createElement("script"), { src: "${undeclared}/a.js" }))`,
      }),
      ["error blocked-load"],
      /127\.0\.0\.1:\d+\/a\.js/,
    ],
    fetches: [
      page({ start: `draw("Hello"); fetch("${undeclared}/a").catch(() => {})` }),
      ["warning blocked-load"],
      /127\.0\.0\.1:\d+/,
    ],
    refused: [
      page({ start: 'draw("Hello"); call("hidden")' }),
      ["warning refused-call"],
      /"hidden" was refused/,
    ],
    invisible: [
      page({ start: 'document.body.style.color = "transparent"; draw("Hello")' }),
      ["error empty-frame"],
    ],
    uncalled: [page({ onResult: 'throw new Error("It got a result")' }), ["note not-called"]],
    uncalledEmpty: [page({ start: "" }), ["warning empty-frame", "note not-called"], /--call|may not call/],
    writes: [page({ start: 'draw("Hello"); call("peek"); call("erase")' }), ["note not-called"], /"erase"/],
  };
  const server = serving(Object.fromEntries(Object.entries(cases).map(([name, [html]]) => [name, html])), {
    tools: [
      tool("peek"),
      tool("erase", unmarked),
      tool("hidden", { _meta: { ui: { visibility: ["model"] } } }),
    ],
    results: { fromResult: structured({ n: 7 }) },
  });
  const steps = [];
  let report;
  beforeAll(async () => {
    report = await checkServer({
      server,
      hosts: ["standard"],
      render: true,
      onProgress: (step) => steps.push(step),
    });
  });

  test.each(Object.entries(cases))("%s", (name, [, verdicts, message = /(?:)/]) => {
    expect(verdictsOf(report, name)).toEqual(verdicts);
    expect(
      findingsOf(report, name)
        .map((finding) => finding.message)
        .join("\n"),
    ).toMatch(message);
    const worst = ["error", "warning"].find((severity) =>
      verdicts.some((verdict) => verdict.startsWith(severity)),
    );
    expect(cellsOf(report, name)).toBe(worst ?? (verdicts.length > 0 ? "ok" : "seen"));
  });

  test("runs only read-only tools, and a launching tool only once", () => {
    const names = server.calls.map(([name]) => name);
    expect(names.filter((name) => /^(?:works|peek|erase|uncalled)/.test(name))).toEqual(["works", "peek"]);
    expect(report.called).toContain("peek");
  });

  test("lets nothing through to an origin that is not declared", () => {
    expect(strayRequests).toBe(0);
  });

  test("shows progress", () => {
    expect(steps).toContain("Rendering 18 of 18");
  });

  test("an App that needs storage works only where frames have it, and a read-only view renders once", async () => {
    const server = serving({ stores: page({ start: 'localStorage.a = 1; draw("Hello")' }) });
    const hosts = ["chatgpt-web", "openwork-archived", "openwork-preview"];
    const report = await checkServer({ server, hosts, render: "screenshots" });
    expect(cellsOf(report, "stores")).toBe("seen error error");
    expect(report.screenshots.map((shots) => shots.hosts)).toEqual([hosts.slice(0, 1), hosts.slice(1)]);
  });

  test("a declared script loads, and one that its server lacks is an error", async () => {
    const files = await listen((request, response) => {
      response.statusCode = request.url === "/there.js" ? 200 : 404;
      response.end("");
    });
    const { origin } = new URL(files.url);
    const loading = (name) => `${page({})}<script src="${origin}/${name}.js"></script>`;
    const server = serving(
      { there: loading("there"), gone: loading("gone") },
      { csp: { resourceDomains: [origin] } },
    );
    const report = await checkServer({ server, hosts: ["standard"], render: true });
    expect([cellsOf(report, "there"), verdictsOf(report, "gone")]).toEqual(["seen", ["error failed-load"]]);
  });

  test("a load that the document shows is reported once", async () => {
    const server = serving({ a: '<script src="/assets/index.js"></script>' });
    const { findings } = await checkServer({ server, hosts: ["standard"], render: true });
    expect(findings.map(({ rule }) => rule)).toEqual(["blocked-load", "handshake", "empty-frame"]);
    expect(findings[2].message).toContain("/assets/index.js");
  });

  test("the browser's error page in a blocked frame is not a drawing", async () => {
    const { url } = await listen((_, response) => response.end("Hello"));
    const framing = (start) => `${page({ start })}<iframe src="${url}"></iframe>`;
    const server = serving({ only: framing(""), beside: framing('draw("Hello")') });
    const report = await checkServer({ server, hosts: ["standard"], render: true });
    expect([verdictsOf(report, "only"), verdictsOf(report, "beside")]).toEqual([["error empty-frame"], []]);
  });

  test("an endless loop is an error, and ends with the check", async () => {
    const server = serving({ loops: page({ before: "for (;;);" }) });
    expect(
      cellsOf(await checkServer({ server, hosts: ["standard"], render: true, timeout: 3000 }), "loops"),
    ).toBe("error");
  });

  test("an App for window.openai is not blamed for what the simulated ChatGPT lacks", async () => {
    const server = serving({ a: "<script>document.write(window.openai.toolOutput)</script>" });
    const report = await checkServer({ server, hosts: ["standard", "chatgpt-web"], render: true });
    expect(cellsOf(report, "a")).toBe("error warning");
  });

  test("--report writes one page, with three pictures of the App, where a server's text stays text", async () => {
    const hostile = '"><script>alert(1)</script><img src=x>';
    const server = serving(
      { a: page({ start: `draw("Hello"); throw new Error(unescape("${escape(hostile)}"))` }) },
      { name: hostile },
    );
    const { url } = await listen(toNodeHandler(createMcpHandler(server)));
    const folder = join(scratch(), "new/report");
    const { status, stdout } = await extgenHost([
      "check",
      url,
      "--host",
      "standard",
      "--report",
      folder,
      "--format",
      "json",
    ]);
    expect([status, "screenshots" in JSON.parse(stdout)]).toEqual([1, false]);

    const flatten = (node) => [node, ...(node.childNodes ?? []).flatMap(flatten)];
    const nodes = flatten(parse(readFileSync(join(folder, "index.html"), "utf8")));
    expect(nodes.filter(({ nodeName }) => nodeName === "script")).toEqual([]);
    expect(nodes.filter(({ value }) => value?.includes(hostile)).length).toBeGreaterThan(2);
    const [light, dark, phone, ...others] = nodes
      .filter(({ nodeName }) => nodeName === "img")
      .map(({ attrs }) => PNG.sync.read(Buffer.from(attrs[0].value.split(",")[1], "base64")));
    expect(others).toEqual([]);
    expect(dark.data.at(-2)).toBeLessThan(light.data.at(-2) - 100);
    expect([light.width, phone.width]).toEqual([800, 390]);
  });
});

test("without a browser it says how to get one, before any tool has run", async () => {
  const server = serving({ a: page({}) });
  await expect(checkServer({ server, render: true, browser: join(scratch(), "none") })).rejects.toMatchObject(
    {
      code: "no-browser",
      message: expect.stringContaining("apt-get install chromium"),
    },
  );
  expect(server.calls).toEqual([]);
});

test("the page needs no screenshots", async () => {
  expect(formatReport(await checkServer({ server: serving({ a: page({}) }) }), "html")).toContain(
    "o accepted",
  );
});
