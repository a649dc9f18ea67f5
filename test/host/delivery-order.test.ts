import { createHost, profiles } from "@extgen/host";
import { extendApp } from "@extgen/sdk/app";
import { App } from "@modelcontextprotocol/ext-apps";
import { expect, onTestFinished, test } from "vitest";
import { app as appTool, serverOf, structured } from "../check/support/servers.js";

async function launch(profile) {
  const server = serverOf({ tools: [appTool("count")], results: { count: structured({ n: 1 }) } });
  const host = createHost({ profile, server });
  onTestFinished(() => host.close());
  const view = await host.launch("count", { from: 0 });
  return { view, app: new App({ name: "counter", version: "1.0.0" }, {}, { autoResize: false }) };
}

test.each(profiles)(
  "on %s, an App that is extended right after connecting misses nothing",
  async (profile) => {
    const { view, app } = await launch(profile);
    await app.connect(view.transport);
    const ext = extendApp(app);
    await view.ready();
    expect([ext.toolInput.get(), ext.toolOutput.get()]).toEqual([{ from: 0 }, { n: 1 }]);
  },
);

test("the input and the result come before the answer to an App's first call", async () => {
  const { view, app } = await launch("chatgpt-desktop");
  const seen = [];
  app.addEventListener("toolinput", () => seen.push("input"));
  app.addEventListener("toolresult", () => seen.push("result"));
  await app.connect(view.transport);
  await app.callServerTool({ name: "count" });
  expect(seen).toEqual(["input", "result"]);
});

test("an App that has spoken leaves no timer running", async () => {
  const timers = () => process.getActiveResourcesInfo().filter((kind) => kind === "Timeout").length;
  const { view, app } = await launch("chatgpt-desktop");
  const before = timers();
  await app.connect(view.transport);
  await app.callServerTool({ name: "count" });
  expect(timers()).toBeLessThanOrEqual(before);
});
