import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../support/generated-host.js";
import { connectApp, startHost } from "../support/harness.js";

test.each(["basic-vanillajs", "basic-react"])(
  "the published server-%s runs on the standard host",
  async (name) => {
    const script = join(root, `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
    const host = startHost(
      "standard",
      { command: process.execPath, args: [script, "--stdio"] },
      { timeout: 30_000 },
    );
    const view = await host.launch("get-time");
    const { app, call, events } = await connectApp(view);
    expect([view.resource.html.length > 100_000, events.map(([kind]) => kind)]).toEqual([
      true,
      ["input", "result"],
    ]);
    expect(Date.parse((await call("get-time")).content[0].text)).toBeGreaterThan(0);
    await app.sendMessage({ role: "user", content: [{ type: "text", text: "Hello" }] });
    await app.sendLog({ level: "info", data: "Hello" });
    await app.openLink({ url: "https://example.com/" });
    expect([host.messages.length, view.openedLinks, host.violations]).toEqual([
      1,
      ["https://example.com/"],
      [],
    ]);
  },
);
