import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { bundle } from "../../scripts/bench/support/app-bundle.js";
import { executablePath } from "../../scripts/support/chromium.js";

const app = `
  import { applyHostStyles, connectApp } from "@extgen/sdk/app";
  window.violations = [];
  addEventListener("securitypolicyviolation", (event) => violations.push(event.blockedURI));
  window.posted = [];
  addEventListener("message", ({ data }) => posted.push(data?.params?.structuredContent?.from));
  const info = { name: "view", version: "1" };
  const [ext] = await Promise.all([connectApp(info), connectApp(info)]);
  applyHostStyles(ext);
  window.shown = [];
  ext.toolOutput.subscribe(({ from }) => shown.push(from));`;

const host = `
  import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
  window.launch = async (srcdoc) => {
    const frame = (name, srcdoc) =>
      document.body.appendChild(Object.assign(document.createElement("iframe"), { name, sandbox: "allow-scripts", srcdoc }));
    const view = frame("app", srcdoc).contentWindow;
    frame("neighbour", "");
    const hostContext = { theme: "dark", styles: { variables: { "--color-text-primary": "rgb(1, 2, 3)" } } };
    window.bridge = new AppBridge(null, { name: "host", version: "1" }, {}, { hostContext });
    window.heights = [];
    window.handshakes = 0;
    bridge.oninitialized = () => handshakes++;
    bridge.onsizechange = ({ height }) => heights.push(height);
    await bridge.connect(new PostMessageTransport(view, view));
  };`;

test.skipIf(!executablePath)(
  "connectApp in a sandboxed frame obeys its parent alone, and reports its size",
  async () => {
    const browser = await chromium.launch({ executablePath });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const html = `<!doctype html>
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
    <style>html, body { height: 100%; margin: 0; color: var(--color-text-primary) }</style>
    <body><div style="height: 400px"></div><script type="module">${await bundle(app)}</script>`;
    await page.evaluate(`(() => {${await bundle(host)}})()`);
    await page.evaluate((it) => window.launch(it), html);
    const eventually = (where, code) => expect.poll(() => where.evaluate(code), { timeout: 30_000 });

    await eventually(page, "[handshakes, heights.at(-1)]").toEqual([1, 400]);
    const view = page.frame("app");
    await view.evaluate(
      `for (const part of document.querySelectorAll("body, div")) part.style.height = "40px"`,
    );
    await eventually(page, "heights.at(-1)").toBe(40);
    const style = "[getComputedStyle(document.body).color, getComputedStyle(document.body).colorScheme]";
    expect(await view.evaluate(style)).toEqual(["rgb(1, 2, 3)", "dark"]);

    const post = (from) => {
      const params = { content: [], structuredContent: { from } };
      return `top.frames[0].postMessage(${JSON.stringify({ jsonrpc: "2.0", method: "ui/notifications/tool-result", params })}, "*")`;
    };
    await page.frame("neighbour").evaluate(post("neighbour"));
    await view.evaluate(post("itself"));
    await page.evaluate(`frames[0].postMessage(null, "*"); ${post("parent")}`);
    await eventually(view, "posted").toEqual(expect.arrayContaining(["neighbour", "itself", "parent"]));
    expect(await view.evaluate("[shown, violations]")).toEqual([["parent"], []]);
  },
);
