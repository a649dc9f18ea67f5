import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { beforeAll, describe, expect, it } from "vitest";
import { bundle } from "../../scripts/bench/support/app-bundle.js";
import { withScratch } from "../../scripts/support/scratch.js";
import { connected, pair, settle } from "./harness.js";

const styled = (theme, colour) => ({ theme, styles: { variables: { "--color-text-primary": colour } } });

const installs = ["@modelcontextprotocol/ext-apps", "ext-apps-v1"].flatMap((appPackage) => [
  { appPackage, zod: "zod", minor: 6 },
  { appPackage, zod: "zod-4.7", minor: 7 },
]);

describe.each(installs)("$appPackage under zod 4.$minor", ({ appPackage, zod, minor }) => {
  let version;

  beforeAll(async () => {
    const code = `export { App } from "${appPackage}"; export { version } from "zod/v4/core";`;
    const bundled = await withScratch(async (folder) => {
      writeFileSync(join(folder, "app.mjs"), await bundle(code, { zod }));
      return createRequire(import.meta.url)(join(folder, "app.mjs"));
    });
    expect(bundled.version).toMatchObject({ major: 4, minor });
    version = { App: bundled.App, AppBridge };
  });

  it("connects to a host that sends some style variables, and sees its theme change", async () => {
    const { app, bridge, ext } = await connected(version, { context: styled("light", "black") });
    expect(app.getHostContext()).toEqual(styled("light", "black"));
    const changes = [];
    app.onhostcontextchanged = (change) => changes.push(change);
    await bridge.sendHostContextChange(styled("dark", "white"));
    await settle();
    expect([changes, app.getHostContext()]).toEqual([[styled("dark", "white")], styled("dark", "white")]);
    expect(ext.hostContext.get()).toEqual(styled("dark", "white"));
  });

  it.runIf(minor === 7)("does not connect without extendApp", async () => {
    const { connect } = pair(version, { context: styled("light", "black") });
    await expect(connect()).rejects.toThrow("variables");
  });
});
