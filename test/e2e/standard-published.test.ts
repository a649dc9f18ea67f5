import { expect } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { eventually, openPreview, test } from "./support/browser.js";

test.for(["basic-vanillajs", "basic-react"])(
  "the published %s App works on the standard host",
  async (name) => {
    const script = packagePath(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
    // Without --stdio it would listen on every interface.
    const server = { command: process.execPath, args: [script, "--stdio"] };
    const { preview, app, button } = await openPreview({
      server,
      profile: "standard",
      launch: { tool: "get-time" },
    });
    const time = async () => Date.parse(await app.locator("code").first().textContent());
    await eventually(time).toBeGreaterThan(0);
    const first = await time();
    await button("Get Server Time", app).click();
    await eventually(time).toBeGreaterThan(first);
    for (const label of ["Send Message", "Send Log", "Open Link"]) await button(label, app).click();
    const { host } = preview;
    await eventually(() => [host.messages.length, host.views[0].openedLinks.length]).toEqual([1, 1]);
    expect(host.violations).toEqual([]);
  },
);
