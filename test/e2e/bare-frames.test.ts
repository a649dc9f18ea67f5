import { expect, onTestFinished } from "vitest";
import { serveFrames } from "../../host/src/dev/bare-frames.js";
import { serve } from "../dev/support/preview.js";
import { appUri, garden } from "../host/chatgpt/support.js";
import { startHost } from "../host/support/harness.js";
import { eventually, newPage, test } from "./support/browser.js";
import { inApp, plainApp } from "./support/plain-app.js";

async function show(text, profile = "standard", options = {}) {
  const host = startHost(profile, garden({ item: { text } }).server);
  const [site, page, view] = await Promise.all([serveFrames(), newPage(), host.launch("plan")]);
  onTestFinished(() => site.close());
  const bare = await site.show(host, view, options);
  await page.goto(bare.url);
  return { bare, app: page.locator("iframe").contentFrame() };
}

const posting = (message) => `<script>parent.postMessage(${JSON.stringify(message)}, "*")</script>`;
const initialize = { jsonrpc: "2.0", id: 1, method: "ui/initialize" };
const params = { appInfo: { name: "a", version: "1" }, appCapabilities: {}, protocolVersion: "2026-01-26" };

test("an App that works has no findings, even if it tests for eval, and can be kept from its result", async () => {
  const probe = "<script>try { new Function('') } catch {}</script>";
  const { bare, app } = await show(plainApp(probe), "standard", { withoutResult: true });
  await bare.settled(20_000);
  expect([bare.handshake, bare.findings]).toEqual(["done", []]);
  expect(await app.locator("html").evaluate(() => inbox.map(({ method }) => method))).toEqual([undefined]);
});

test.for([
  ["none", "<p>", "has not sent ui/initialize"],
  ["unfinished", posting({ ...initialize, params }), "has not sent ui/notifications/initialized"],
  ["invalid", posting({ ...initialize, params: { ...params, appInfo: undefined } }), "appInfo"],
  ["invalid", posting({ ...initialize, jsonrpc: undefined, params }), 'lacks jsonrpc: "2.0"'],
  ["invalid", posting(JSON.stringify({ ...initialize, params })), "must be posted as an object"],
])("handshake %# ends as %s, with its cause", async ([state, text, cause]) => {
  const { bare } = await show(text);
  await eventually(() => bare.handshake).toBe(state);
  expect(bare.findings[0]).toMatchObject({ rule: "handshake", message: expect.stringContaining(cause) });
});

test("a blocked script comes before the error that follows from it, and each has its place", async () => {
  const origin = await serve((_, response) => response.end());
  const { bare } = await show(
    `<!doctype html><script src="${origin}/lib.js"></script><script>lib()</script>`,
  );
  await eventually(() => bare.findings.length).toBe(3);
  expect(bare.findings).toMatchObject([
    { rule: "blocked-load", directive: "script-src-elem", address: `${origin}/lib.js` },
    { rule: "uncaught-error", location: `line 1, column ${origin.length + 55} of ${appUri}` },
    { rule: "handshake" },
  ]);
});

test.for(["standard", "chatgpt-web"])("a relative script is named on %s", async (profile) => {
  const { bare } = await show(plainApp('<script src="/assets/app.js"></script>'), profile);
  await eventually(() => bare.findings).toMatchObject([
    { severity: "error", address: "/assets/app.js", fix: expect.stringContaining("inline this") },
  ]);
});

test.for([
  ["error", "eval('1 + 1')"],
  ["warning", "try { new Function('draw()') } catch {}"],
])("code that needs eval is one %s", async ([severity, script]) => {
  const { bare } = await show(plainApp(`<script>${script}</script>`));
  await bare.settled(20_000);
  expect(bare.findings).toMatchObject([{ rule: "blocked-eval", severity, referenceAllows: true }]);
});

test("a refused call is one finding, with its tool and its fix", async () => {
  const { bare, app } = await show(plainApp(), "openwork-chat");
  await inApp(app, () => call("tools/call", { name: "water" }));
  await bare.settled(20_000);
  expect(bare.findings).toMatchObject([
    { rule: "refused-call", severity: "error", subject: "water", fix: expect.stringContaining("click") },
  ]);
});
