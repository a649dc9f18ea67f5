import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { AppBridge } from "@modelcontextprotocol/ext-apps/app-bridge";
import { beforeAll, describe, expect, it } from "vitest";
import { bundle } from "../../scripts/bench/support/app-bundle.js";
import { withScratch } from "../../scripts/support/scratch.js";
import { connected, pair, settle } from "./harness.js";

const styled = (theme, colour) => ({ theme, styles: { variables: { "--color-text-primary": colour } } });

// Plain `zod` is the newest one in the scheduled run.
const installs = ["@modelcontextprotocol/ext-apps", "ext-apps-v1"].flatMap((appPackage) =>
  ["zod-4.6", "zod-4.7", "zod"].map((zod) => ({ appPackage, zod })),
);

describe.each(installs)("$appPackage under $zod", ({ appPackage, zod }) => {
  let version;

  beforeAll(async () => {
    const code = `export { App } from "${appPackage}"; export { version } from "zod/v4/core";`;
    const bundled = await withScratch(async (folder) => {
      writeFileSync(join(folder, "app.mjs"), await bundle(code, { zod }));
      return createRequire(import.meta.url)(join(folder, "app.mjs"));
    });
    expect(`zod-${bundled.version.major}.${bundled.version.minor}`).toContain(zod);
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

  it.runIf(zod === "zod-4.7")("does not connect without extendApp", async () => {
    const { connect } = pair(version, { context: styled("light", "black") });
    await expect(connect()).rejects.toThrow("variables");
  });
});
