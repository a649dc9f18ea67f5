import { spawnSync } from "node:child_process";
import { expect, it } from "vitest";
import { appSizes, bundle } from "../../scripts/bench/support/app-bundle.js";

it.each(["@modelcontextprotocol/ext-apps", "ext-apps-v1"])(
  "adds at most 8 KB gzip to an App of %s",
  async (name) => {
    const { added } = await appSizes(name);
    expect(added).toBeGreaterThan(1000);
    expect(added).toBeLessThanOrEqual(8 * 1024);
  },
);

it("runs where eval is forbidden", async () => {
  const input = await bundle(`
    import { extendApp, textBlock } from "@extgen/sdk/app";
    import { InMemoryTransport } from "@modelcontextprotocol/client";
    import { App } from "@modelcontextprotocol/ext-apps";
    import { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";

    const info = { name: "test", version: "1" };
    const app = new App(info, {}, { autoResize: false });
    const { openai } = extendApp(app);
    const bridge = new AppBridge(null, info, { experimental: { "openai/modelContext": {} } });
    bridge.onupdatemodelcontext = async () => ({ _meta: { "openai/modelContext": { updateId: "u1" } } });
    const [appSide, hostSide] = InMemoryTransport.createLinkedPair();
    await bridge.connect(hostSide);
    await app.connect(appSide);

    try { new Function(""); } catch (error) { console.log(error.name); }
    console.log(await openai.setContext(textBlock("a", { group: "A" })));
    console.log(await openai.setContext({ type: "text" }).catch((error) => error.code));
  `);
  const flags = ["--disallow-code-generation-from-strings", "--input-type=module"];
  const { stdout } = spawnSync(process.execPath, flags, { input, encoding: "utf8" });
  expect(stdout).toBe("EvalError\nu1\ninvalid-params\n");
});
