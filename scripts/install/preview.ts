import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { chromium } from "playwright-core";
import { executablePath } from "../support/chromium.js";
import { env } from "./shell.js";

async function addCups(url: string): Promise<void> {
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    await page.goto(url);
    const app = page.locator("iframe").contentFrame();
    const addCup = async () => {
      await app.getByText("Cups: 0").waitFor();
      await app.getByRole("button", { name: "Add a cup" }).click();
      await app.getByText("Cups: 1").waitFor();
    };
    await addCup();
    await page.getByText("Cups today: 1").first().waitFor();
    await page.getByLabel("Host", { exact: true }).selectOption("openwork-chat");
    await addCup();
  } finally {
    await browser.close();
  }
}

/** Starts the preview of the getting-started page, and uses its App if there is a browser. */
export async function usePreview(cwd: string, command: string): Promise<void> {
  // A group of its own, which can be interrupted as a terminal would.
  const preview = spawn(command, { cwd, env, shell: true, detached: true });
  const [closed, errors] = [once(preview, "close"), text(preview.stderr)];
  const { value: url } = await createInterface(preview.stdout)[Symbol.asyncIterator]().next();
  if (!url) throw new Error(`In ${cwd}: ${command}\n${await errors}`);
  try {
    assert.equal((await fetch(url)).status, 200);
    if (executablePath) await addCups(url);
  } finally {
    if (preview.pid) process.kill(-preview.pid, "SIGINT");
    await closed;
  }
}
