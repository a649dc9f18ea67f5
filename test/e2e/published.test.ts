import { expect } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { eventually, openPreview, test } from "./support/browser.js";

const script = packagePath("node_modules/@modelcontextprotocol/server-basic-vanillajs/dist/index.js");
// Without --stdio it would listen on every interface.
const server = { command: process.execPath, args: [script, "--stdio"] };

test("the published basic-vanillajs App renders and works in each family", async () => {
  const { page, app, button, switchTo, logged } = await openPreview({ server });
  for (const [profile, title] of [
    ["standard", "Standard host"],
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

test("the published three.js App is told that it needs eval, and runs under the reference host's CSP", async () => {
  const three = packagePath("node_modules/@modelcontextprotocol/server-threejs/dist/index.js");
  const { page, app, button } = await openPreview({
    server: { command: process.execPath, args: [three, "--stdio"] },
    profile: "standard",
    launch: { tool: "show_threejs_scene", args: { code: "canvas.dataset.drawn = 'yes'" } },
  });
  await page.locator(".problem", { hasText: /makes at run time.*At line \d+/ }).waitFor();
  await button("Try the reference host's CSP").click();
  await app.locator("canvas[data-drawn]").waitFor({ state: "attached" });
  expect(await page.locator(".problem").count()).toBe(0);
  await button("Use this host's CSP").click();
  await button("Try the reference host's CSP").waitFor();
});
