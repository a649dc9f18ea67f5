import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { root, sdkIn } from "./support/generated-host.js";

const page = `
  import { App } from "@modelcontextprotocol/ext-apps";
  import { createHost } from "./host/src/index.ts";
  import { tallyServer } from "./test/host/support/server.ts";

  globalThis.outcome = (async () => {
    const host = createHost({ profile: "openwork-dashboard", server: tallyServer().server });
    const view = await host.launch("show");
    const app = new App({ name: "a", version: "1" }, {}, { autoResize: false });
    await app.connect(view.transport);
    view.click();
    const { structuredContent } = await app.callServerTool({ name: "add" });
    const { outcome } = await view.refresh();
    await host.close();
    return [structuredContent.count, outcome].join();
  })();
`;

test("the host bundles for a browser, and runs with only web globals", async () => {
  const { outputFiles } = await build({
    stdin: { contents: page, resolveDir: root },
    bundle: true,
    minify: true,
    platform: "browser",
    write: false,
    plugins: [sdkIn(join(root, "generated"))],
  });
  const names =
    "AbortController Event EventTarget URL TextEncoder TextDecoder TransformStream atob console crypto performance queueMicrotask structuredClone setTimeout clearTimeout setInterval clearInterval";
  const globals = Object.fromEntries(names.split(" ").map((name) => [name, globalThis[name]]));
  runInNewContext(outputFiles[0].text, globals);
  expect(await globals.outcome).toBe("1,updated");
});
