import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium, type Page } from "playwright-core";
import { executablePath } from "../support/chromium.js";
import { startDevCommand } from "../support/dev-command.js";
import { env } from "./shell.js";

const appIn = (page: Page) => page.locator("iframe:visible").contentFrame();

async function switchToOpenWork(page: Page): Promise<void> {
  await page.getByLabel("Host", { exact: true }).selectOption("openwork-chat");
  await page.getByText("live", { exact: true }).waitFor();
}

export async function addCups(page: Page): Promise<void> {
  const app = appIn(page);
  const addCup = async () => {
    await app.getByText("Cups: 0").waitFor();
    await app.getByRole("button", { name: "Add a cup" }).click();
    await app.getByText("Cups: 1").waitFor();
  };
  await addCup();
  await page.getByText("Cups today: 1").first().waitFor();
  await page.getByLabel("Host", { exact: true }).selectOption("openwork-chat");
  await addCup();
}

export async function addAndRemoveNote(
  page: Page,
  project: string,
  addTool: (project: string) => void,
): Promise<void> {
  const app = appIn(page);
  await app.getByLabel("New note").fill("Buy string");
  await app.getByRole("button", { name: "Add" }).click();
  await app.getByRole("listitem").waitFor();

  addTool(project);
  const hasTypes = () => readFileSync(join(project, "app/tools.d.ts"), "utf8").includes("notes_remove");
  for (let tries = 0; !hasTypes(); tries++) {
    assert.ok(tries < 300, "The types never got the new tool.");
    await setTimeout(100);
  }
  await switchToOpenWork(page);
  await app.getByRole("button", { name: "Remove" }).click();
  await app.getByText("Nothing here yet.").waitFor();
}

/** Starts a preview, and uses its page if there is a browser. */
export async function usePreview(
  cwd: string,
  command: string,
  use: (page: Page) => Promise<void>,
): Promise<void> {
  const dev = startDevCommand(cwd, command, env);
  try {
    const url = await dev.previewUrl();
    assert.equal((await fetch(url)).status, 200);
    if (!executablePath) return;
    await using browser = await chromium.launch({ executablePath });
    const page = await browser.newPage();
    await page.goto(url);
    await use(page);
  } finally {
    await dev.stop();
  }
}
