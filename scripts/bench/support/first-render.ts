import { chromium } from "playwright-core";
import { bundle } from "./app-bundle.js";
import { race } from "./race.js";

const info = `{ name: "bench", version: "1" }`;

/** Apps that show the first result, and tell their parent once it is laid out. */
const apps = {
  "A bare handshake": `
    addEventListener("message", ({ data }) => {
      if (data.id === 1) parent.postMessage({ jsonrpc: "2.0", method: "ui/notifications/initialized" }, "*");
      if (data.method === "ui/notifications/tool-result") show(data.params.structuredContent);
    });
    const params = { appInfo: ${info}, appCapabilities: {}, protocolVersion: "2026-01-26" };
    parent.postMessage({ jsonrpc: "2.0", id: 1, method: "ui/initialize", params }, "*");`,
  connectApp: `
    import { connectApp } from "@extgen/sdk/app";
    (await connectApp(${info})).toolOutput.subscribe(show);`,
  "The official App": `
    import { App } from "@modelcontextprotocol/ext-apps";
    const app = new App(${info});
    app.ontoolresult = (result) => show(result.structuredContent);
    await app.connect();`,
};

const show = `
  function show({ text }) {
    document.body.textContent = text;
    if (document.body.offsetHeight > 0) parent.postMessage("rendered", "*");
  }`;

/** Runs in the page: a host with the official bridge, and the milliseconds from a new frame to its first render. */
const host = `
  import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";
  console.debug = () => {};
  window.launch = async (html) => {
    const start = performance.now();
    const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-scripts", srcdoc: html });
    const view = document.body.appendChild(frame).contentWindow;
    const bridge = new AppBridge(null, ${info}, { serverTools: {} }, { hostContext: { theme: "light" } });
    bridge.oninitialized = () => bridge.sendToolResult({ content: [], structuredContent: { text: "Hello" } });
    await bridge.connect(new PostMessageTransport(view, view));
    await new Promise((done) => addEventListener("message", ({ data }) => data === "rendered" && done()));
    const time = performance.now() - start;
    await bridge.close();
    frame.remove();
    return time;
  };`;

const policy = "default-src 'none'; script-src 'unsafe-inline'";

/** The best time of each App, in milliseconds by the page's clock. */
export async function firstRenderTimes(executablePath: string): Promise<Record<keyof typeof apps, number>> {
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    await page.evaluate(`(() => {${await bundle(host)}})()`);
    let clock = 0;
    const launcher = (code: string) => async () => {
      // A text of its own keeps the browser from reusing compiled code, as it can't for a new App.
      const script = `<script type="module">${code}// ${clock}\n</script>`;
      const html = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}"><body>${script}`;
      clock += await page.evaluate((it): Promise<number> => Reflect.get(window, "launch")(it), html);
    };
    const contenders = Object.entries(apps).map(async ([name, code]) => [
      name,
      launcher(await bundle(code + show)),
    ]);
    return await race(Object.fromEntries(await Promise.all(contenders)), 25, () => clock);
  } finally {
    await browser.close();
  }
}
