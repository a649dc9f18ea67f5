// counter.test.ts
import assert from "node:assert/strict";
import { test } from "node:test";
import { createHost } from "@extgen/host";
import { App } from "@modelcontextprotocol/ext-apps";
import { counter } from "./counter.js";

for (const profile of ["chatgpt-desktop", "openwork-chat"] as const) {
  await test(`adds a cup on ${profile}`, async (t) => {
    const host = createHost({ profile, server: { command: "node", args: ["--import", "tsx", "server.ts"] } });
    t.after(() => host.close());
    const view = await host.launch("cups.show");

    const shown: string[] = [];
    const app = new App({ name: "cups", version: "1.0.0" }, {}, { autoResize: false });
    const add = counter(app, (text) => shown.push(text));
    await app.connect(view.transport);
    await view.ready();

    view.click();
    await add();
    assert.deepEqual(shown, ["Cups: 0", "Cups: 1"]);
    assert.deepEqual(host.violations, []);
  });
}
