/** An App with no library. A test speaks for it with `call(method, params)`, and `inbox` has all that it got. */
export const plainApp = (body = "") => `<!doctype html>
<script>
  const inbox = [];
  const waiting = new Map();
  const post = (message) => parent.postMessage({ jsonrpc: "2.0", ...message }, "*");
  const call = (method, params) =>
    new Promise((resolve) => {
      waiting.set(waiting.size + 1, resolve);
      post({ id: waiting.size, method, params });
    });
  addEventListener("message", ({ data }) => {
    inbox.push(data);
    if (!data.method) waiting.get(data.id)(data);
    else if (data.id !== undefined) post({ id: data.id, result: {} });
    if (data.method === "ui/notifications/tool-result") document.documentElement.dataset.ready = "";
  });
  call("ui/initialize", {
    appInfo: { name: "plain", version: "1" },
    appCapabilities: {},
    protocolVersion: "2026-01-26",
  }).then(() => post({ method: "ui/notifications/initialized" }));
</script>
<h1>Plain</h1>${body}`;

/** Runs `script` in a plain App, once that has its tool's result. */
export const inApp = (app, script, argument?) => app.locator("html[data-ready]").evaluate(script, argument);

export const callFrom = (app, method, params) =>
  inApp(app, (_, request) => call(...request), [method, params]);
