import { checkServer } from "@extgen/host/check";
import { expect, test } from "vitest";
import { app, serverOf } from "./support/servers.js";

// Nothing is rendered here, so nothing is fetched.
const cdn = "https://cdn.test";
const csp = { resourceDomains: [cdn], frameDomains: [cdn] };

async function problemsOf(html, host = "standard") {
  const text = `<!doctype html><html><head>${html}`;
  const server = serverOf({ tools: [app("a")], items: { "ui://a": { text, _meta: { ui: { csp } } } } });
  const { findings } = await checkServer({ server, hosts: [host] });
  return findings
    .filter(({ severity }) => severity !== "note")
    .map(({ severity, rule, message }) => `${severity} ${rule}: ${message}`)
    .join("\n");
}

const meta = (policy) => `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
const inline = "<script>start()</script>";
const outside = `<script src="${cdn}/a.js"></script>`;

test.each([
  ["", /^error empty-frame/],
  ['<title>A</title><div id="root"> </div><script></script><noscript>No</noscript>', /^error empty-frame/],
  ['<iframe src="https://other.test/"></iframe>', /^error empty-frame/],
  ['<style>p { color: red }</style><div id="root"></div>', /^warning empty-frame/],
  ["<script>\nconst a = ;</script>", /^error script-syntax.*line 2.*const a = ;/],
  ['<script type="module">const a: number = 1</script>', /^error script-syntax/],
  ['<script type="module">render(<App />)</script>', /^error script-syntax/],
  ['<script>const a = "</script>"; start()</script>', /^error script-syntax.*Unterminated string/],
  [`<script>import "${cdn}/a.js"</script>`, /^error script-syntax.*type="module"/],
  [meta("default-src 'self'") + inline, /^error blocked-load: Its own <meta.*an inline script/],
  [meta("script-src 'unsafe-inline'") + outside, /^error blocked-load: Its own <meta.*cdn\.test\/a\.js/],
])("%j would be blank", async (html, problem) => {
  expect(await problemsOf(html)).toMatch(problem);
});

test.each([
  "<p>Hello</p>",
  "<svg><circle r='9' /></svg>",
  '<body onload="start()">',
  `<iframe src="${cdn}/"></iframe>`,
  outside,
  `<script type="module">import "${cdn}/a.js"; await using a = open(/(?i:a)/v);</script>`,
  `<script><!--\nwith (a) b = 010; import("${cdn}/a.js"); exports.a = 1\n--></script>`,
  `<script type="text/babel">render(<App />)</script>${outside}`,
  meta("default-src 'none'; script-src 'unsafe-inline' https:") + inline + outside,
  `${meta("script-src 'nonce-a'")}<script nonce="a">start()</script>`,
  meta("img-src 'none'") + inline,
  inline + meta("script-src 'none'"),
  `<body>${meta("script-src 'none'")}${inline}`,
  `<iframe srcdoc="<meta http-equiv=content-security-policy content=script-src>"></iframe>${inline}`,
])("%j may work", async (html) => {
  expect(await problemsOf(html)).toBe("");
});

test("a page with no script is an error on a host that waits for the handshake", async () => {
  expect(await problemsOf("</head><p>Hello</p>", "openwork-chat")).toMatch(/^error handshake/);
  expect(await problemsOf(`</head><p>Hello</p>${inline}`, "openwork-chat")).toBe("");
});
