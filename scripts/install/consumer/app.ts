import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { createHost, profiles } from "@extgen/host";
import { extendApp } from "@extgen/sdk/app";
import { type GlobalEntrypoint, isGlobalEntrypoint } from "@extgen/sdk/openai";
import { App } from "@modelcontextprotocol/ext-apps";

// @ts-expect-error The installed types are real, and not `any`.
const wrong: GlobalEntrypoint = { type: "thread" };
assert.deepEqual([isGlobalEntrypoint({ type: "global" }), isGlobalEntrypoint(wrong)], [true, false]);

const server = { command: process.execPath, args: [fileURLToPath(new URL("server.js", import.meta.url))] };

for (const profile of profiles.filter((name) => /-(?:desktop|chat)$/.test(name))) {
  const host = createHost({ profile, server });
  try {
    const view = await host.launch("garden_plan", {});
    const app = new App({ name: "garden", version: "1.0.0" }, {}, { autoResize: false });
    const ext = extendApp(app);
    await app.connect(view.transport);
    assert.deepEqual(await ext.toolOutput.ready(), { beds: 3 });
    assert.deepEqual(host.violations, []);
    console.log(`The app ran on ${profile}.`);
  } finally {
    await host.close();
  }
}
