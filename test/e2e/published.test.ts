import { expect } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { eventually, openPreview, test } from "./support/browser.js";

const script = packagePath("node_modules/@modelcontextprotocol/server-basic-vanillajs/dist/index.js");
// Without --stdio it would listen on every interface.
const server = { command: process.execPath, args: [script, "--stdio"] };

test("the published basic-vanillajs App renders and works in both hosts", async () => {
  const { page, app, button, switchTo, logged } = await openPreview({ server });
  for (const [profile, title] of [
    ["chatgpt-web", "ChatGPT web"],
    ["openwork-chat", "OpenWork chat"],
  ]) {
    await switchTo(profile);
    await page.getByRole("heading", { name: `in ${title}` }).waitFor();
    await button("Call Get Time").click();
    const time = async () => Date.parse(await app.locator("#server-time").textContent());
    await eventually(time).toBeGreaterThan(0);
    const first = await time();
    await button("Get Server Time", app).click();
    await eventually(time).toBeGreaterThan(first);
    await button("Open Link", app).click();
    await page.getByText("The host would open").waitFor();
  }
  expect(await logged(/App error|Violation/).count()).toBe(0);
});
