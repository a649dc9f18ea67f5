import { checkServer, formatReport } from "@extgen/host/check";
import { describe, expect, test } from "vitest";
import { listen } from "../support/listen.js";
import { app, cellsOf, serverOf } from "./support/servers.js";

const cdn = "https://cdn.test";
const declared = { resourceDomains: [cdn] };

const serving = (body, csp?) =>
  serverOf({
    tools: [app("a")],
    items: { "ui://a": { text: `<!doctype html><html><head>${body}`, _meta: { ui: { csp } } } },
  });

async function blocked(body, csp?, hosts = ["standard"]) {
  const { findings } = await checkServer({ server: serving(body, csp), hosts });
  return findings.filter(({ rule }) => rule === "blocked-load");
}

test("a script that the CSP blocks is an error on every host, and names the address and the list", async () => {
  const report = await checkServer({ server: serving(`<script src="${cdn}/a.js"></script>`) });
  expect(cellsOf(report, "a")).toBe(Array(10).fill("error").join(" "));
  expect(report.findings[0]).toMatchObject({
    hosts: report.hosts,
    message: expect.stringContaining(`"${cdn}/a.js"`),
    fix: expect.stringContaining(`Add ${cdn} to _meta.ui.csp.resourceDomains`),
  });
});

describe.each([
  ["a script", "error", (url) => `<script src="${url}"></script>`],
  ["a script in capitals", "error", (url) => `<SCRIPT TYPE=Module SRC=' ${url} '></SCRIPT>`],
  ["an SVG's script", "error", (url) => `<svg><script xlink:href="${url}"></script></svg>`],
  ["an import", "error", (url) => `<script type="module">import a from "${url}";</script>`],
  ["a re-export", "error", (url) => `<script type="module">export * from "${url}";</script>`],
  [
    "a mapped import",
    "error",
    (url) =>
      `<script type="importmap">{"imports":{"a":"${url}"}}</script><script type="module">import "a"</script>`,
  ],
  [
    "a script in a nested document",
    "error",
    (url) => `<iframe srcdoc="<script src='${url}'></script>"></iframe>`,
  ],
  ["a style sheet", "error", (url) => `<link rel="StyleSheet" href="${url}">`],
  ["an @import", "error", (url) => `<style>@import "${url}" screen;</style>`],
  ["an @import of a url()", "error", (url) => `<style>@IMPORT url(${url});</style>`],
  ["an import()", "warning", (url) => `<script>onclick = () => import("${url}")</script>`],
  ["a preload", "warning", (url) => `<link rel="modulepreload" href="${url}">`],
  ["an image", "warning", (url) => `<img src="${url}">`],
  [
    "a srcset",
    "warning",
    (url) => `<picture><source srcset="data:image/gif;base64,AAAA 1x, ${url} 2x"></picture>`,
  ],
  ["a background", "warning", (url) => `<style>@media screen { a { b { --c: url("${url}") } } }</style>`],
  ["an image-set", "warning", (url) => `<style>a { background: image-set("${url}" 2x) }</style>`],
  ["a style attribute", "warning", (url) => `<p style="background: url(${url})">`],
  [
    "a font",
    "warning",
    (url) => `<style>@font-face { src: local("A"), url(${url}) format("woff2") }</style>`,
  ],
  ["a video", "warning", (url) => `<video><source src="${url}"></video>`],
  ["a poster", "warning", (url) => `<video poster="${url}"></video>`],
])("%s", (_, severity, html) => {
  const url = `${cdn}/a`;

  test(`is blocked until its origin is declared, as ${severity}`, async () => {
    expect(await blocked(html(url))).toMatchObject([{ severity, message: expect.stringContaining(url) }]);
    expect(await blocked(html(url), { connectDomains: [cdn] })).toHaveLength(1);
    expect(await blocked(html(url), declared)).toEqual([]);
  });

  test("never loads from a relative address", async () => {
    expect(await blocked(html("/assets/index"), { resourceDomains: ["*"] })).toMatchObject([
      { severity, message: expect.stringMatching(/\/assets\/index.*relative address/) },
    ]);
  });
});

test.each([
  `<!-- <script src="${cdn}/a.js"></script> -->`,
  `<script>const s = '<img src="${cdn}/a.png">'; // import "${cdn}/a.js"\n</script>`,
  `<script type="text/template" src="${cdn}/a"></script><script nomodule src="${cdn}/a"></script>`,
  `<template><img src="${cdn}/a.png"></template><noscript><img src="${cdn}/a.png"></noscript>`,
  `<link rel="icon" href="/a.ico"><link rel="preconnect" href="${cdn}"><a href="/next">a</a>`,
  `<style>/* url(a.png) */ @namespace url(${cdn}); a { content: "url(a.png)"; fill: url(#b) }</style>`,
  `<img src="data:image/png;base64,AAAA"><img src=""><iframe src="about:blank"></iframe>`,
  `<textarea><script src="a.js"></script></textarea><script type="module">import {</script>`,
])("%s loads nothing that is blocked", async (html) => {
  expect(await blocked(html)).toEqual([]);
});

test.each([
  ["https://*.test", "https://a.cdn.test/a.js", 0],
  ["https://*.cdn.test", "https://cdn.test/a.js", 1],
  [cdn, "//cdn.test/a.js", 0],
  [cdn, "http://cdn.test/a.js", 1],
  [cdn, "https://cdn.test:8443/a.js", 1],
  [`${cdn}/lib/`, `${cdn}/lib/a.js`, 0],
  [`${cdn}/lib/`, `${cdn}/a.js`, 1],
  ["*", "data:text/javascript,1", 1],
])("with %s declared, %s is blocked %i times", async (source, url, count) => {
  expect(await blocked(`<script src="${url}"></script>`, { resourceDomains: [source] })).toHaveLength(count);
});

test("a frame and a base each have a list of their own, and an object has none", async () => {
  const html = `<base href="${cdn}/app/"><script src="a.js"></script><iframe src="${cdn}/b"></iframe>`;
  expect((await blocked(html, declared)).map(({ fix }) => /csp\.(\w+)/.exec(fix)[1])).toEqual([
    "resourceDomains",
    "frameDomains",
    "baseUriDomains",
  ]);
  expect(await blocked(html, { ...declared, frameDomains: [cdn], baseUriDomains: [cdn] })).toEqual([]);
  expect((await blocked(`<embed src="${cdn}/a">`, declared))[0].fix).toContain("No declaration allows");
});

test("an @import that follows a rule, which a browser ignores, is only a warning", async () => {
  const severities = async (css) =>
    (await blocked(`<style>${css} @import "/a.css";</style>`)).map((each) => each.severity);
  expect(await severities("p { color: red }")).toEqual(["warning"]);
  expect(await severities('@charset "utf-8"; @layer a, b; /* c */')).toEqual(["error"]);
});

test("an import by a bare name needs an import map", async () => {
  expect(await blocked('<script type="module">import "react"</script>')).toMatchObject([
    { severity: "error", message: expect.stringMatching(/"react".*import map/) },
  ]);
});

test("each host judges by its own policy", async () => {
  const hosts = ["standard", "chatgpt-web", "openwork-chat"];
  const font = "<style>@font-face { src: url(data:font/woff2;base64,AAAA) }</style>";
  expect(await blocked(font, undefined, hosts)).toMatchObject([{ hosts: ["standard"] }]);
  const server = serverOf({
    tools: [app("a")],
    items: { "ui://a": { text: `<script src="${cdn}/a.js"></script>` } },
    listed: [{ uri: "ui://a", name: "a", _meta: { ui: { csp: declared } } }],
  });
  expect(cellsOf(await checkServer({ server, hosts }), "a")).toBe("ok error error");
});

test.each([
  [[`${cdn}, https://other.test`], "warning warning"],
  [[cdn, "https://other.test"], "ok ok"],
])("the CSP entries %j give %s", async (connectDomains, cells) => {
  const server = serving("<p>Hello</p>", { connectDomains });
  expect(cellsOf(await checkServer({ server, hosts: ["standard", "chatgpt-web"] }), "a")).toBe(cells);
});

test("loads with one fix share a finding", async () => {
  const icons = Array.from({ length: 500 }, (_, index) => `<img src="icons/${index}.png">`).join("");
  expect(await blocked(icons)).toMatchObject([{ message: expect.stringContaining("and 495 more") }]);
});

test("nothing is fetched", async () => {
  let requests = 0;
  const { origin } = new URL((await listen((_, response) => response.end(String(requests++)))).url);
  expect(
    await blocked(`<link rel="stylesheet" href="${origin}/a.css">`, { resourceDomains: [origin] }),
  ).toEqual([]);
  expect(requests).toBe(0);
});

test("a document in a blob is read too", async () => {
  const blob = btoa(`<script src="${cdn}/a.js"></script>`);
  const server = serverOf({ tools: [app("a")], items: { "ui://a": { text: undefined, blob } } });
  expect(cellsOf(await checkServer({ server, hosts: ["standard"] }), "a")).toBe("error");
});

test("styles that nest deeper than a parser can follow don't pass, and don't end the check", async () => {
  const server = serving(`<style>${"a{".repeat(50_000)}</style><script src="/a.js"></script>`);
  expect(cellsOf(await checkServer({ server, hosts: ["standard"] }), "a")).toBe("error");
});

test("the last line says when no App was checked", async () => {
  const report = await checkServer({ server: serverOf({}), hosts: ["standard"] });
  expect(formatReport(report, "github")).toMatch(/^Passed: .* No App was checked/);
});
