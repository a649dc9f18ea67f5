import { spawnSync } from "node:child_process";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { bundle, gzipSize } from "../../scripts/bench/support/app-bundle.js";

it("has connectApp, with the clients of all specs, in at most 12 KB gzip", async () => {
  const size = await gzipSize('export { connectApp } from "@extgen/sdk/app";');
  expect(size).toBeGreaterThan(5000);
  expect(size).toBeLessThanOrEqual(12_000);
});

it("imports no package, and makes no code from text", async () => {
  const { metafile, outputFiles } = await build({
    entryPoints: [packagePath("generated/sdk/src/app/index.ts")],
    bundle: true,
    minify: true,
    format: "esm",
    metafile: true,
    write: false,
  });
  expect(Object.keys(metafile.inputs).filter((path) => !path.includes("generated/sdk/src/"))).toEqual([]);
  expect(outputFiles[0].text).not.toMatch(/\b(?:eval|Function)\(/);
});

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
