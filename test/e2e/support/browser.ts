import { chromium } from "playwright-core";
import { afterAll, test as anyTest, expect, onTestFinished, vi } from "vitest";
import { executablePath } from "../../../scripts/support/chromium.js";
import { started } from "../../dev/support/preview.js";

/** Reported as skipped where no browser is on PATH. */
export const test = anyTest.skipIf(executablePath === undefined);

// A test is many steps, and each has its own limit.
vi.setConfig({ testTimeout: 180_000 });

const patience = 20_000;
let browser;
afterAll(async () => (await browser)?.close());

export const eventually = (read) => expect.poll(read, { timeout: patience });

/** A page in a new context of the one browser. An uncaught error of the preview's own script fails the test. */
export async function newPage(contextOptions = {}) {
  browser ??= chromium.launch({ executablePath });
  const context = await (await browser).newContext({
    viewport: { width: 1400, height: 860 },
    ...contextOptions,
  });
  context.setDefaultTimeout(patience);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => error.stack?.includes("/page.js") && errors.push(error.stack));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  return page;
}

export async function openPreview(options, contextOptions = {}) {
  const preview = await started(options);
  return { preview, ...(await openPage(preview.url, contextOptions)) };
}

/** The page of a preview that is running. */
export async function openPage(url, contextOptions = {}) {
  const page = await newPage(contextOptions);
  await page.goto(url);
  const button = (name, within = page) => within.getByRole("button", { name, exact: true });
  return {
    page,
    button,
    /** The App of the card with this title, or of the nth of several. */
    appIn: (name, nth = 0) =>
      page.getByRole("article", { name, exact: true }).nth(nth).locator("iframe").contentFrame(),
    /** The App in front. */
    app: page.locator("iframe:visible").last().contentFrame(),
    dialog: (name) => page.getByRole("dialog", { name }),
    /** Presses a row in one section of the sidebar. */
    choose: (section, name) => button(name, page.getByRole("region", { name: section, exact: true })).click(),
    switchTo: (profile) => page.getByLabel("Host", { exact: true }).selectOption(profile),
    logged: (hasText) => page.getByRole("complementary", { name: "Log" }).locator("summary", { hasText }),
  };
}
