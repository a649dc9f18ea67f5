import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium, type Page } from "playwright-core";
import { declarationsOf } from "../../host/src/types/declarations.js";
import { buildPackages } from "../build/packages.js";
import { executablePath } from "../support/chromium.js";
import { startDevCommand } from "../support/dev-command.js";
import { replaceIn } from "../support/edit.js";
import { starterCopy } from "../support/starter-copy.js";
import { printTable } from "./support/table.js";

const edits = 11;
/** Vite's watcher drops a change that follows another within 50 ms. */
const pauseMs = 150;

const spread = (times: number[]): number[] => [
  times.toSorted((a, b) => a - b)[times.length >> 1] ?? NaN,
  Math.max(...times),
];

/** From the write of a component to the first animation frame that has its new heading. */
async function editToScreen(page: Page, project: string): Promise<number[]> {
  const heading = page.locator("iframe").contentFrame().getByRole("heading");
  const file = join(project, "app/notes.tsx");
  const times: number[] = [];
  for (let edit = 0; edit < edits; edit++) {
    const change = await heading.evaluateHandle((element) => ({
      shownAt: new Promise<number>((resolve) =>
        new MutationObserver(() => requestAnimationFrame(() => resolve(Date.now()))).observe(element, {
          subtree: true,
          childList: true,
          characterData: true,
        }),
      ),
    }));
    await setTimeout(pauseMs);
    const start = Date.now();
    writeFileSync(file, readFileSync(file, "utf8").replace("</h1>", ".</h1>"));
    times.push((await change.evaluate(({ shownAt }) => shownAt)) - start);
  }
  return spread(times);
}

async function timeDevelopment(project: string): Promise<void> {
  await using browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  let start = performance.now();
  const dev = startDevCommand(project, "../../node_modules/.bin/vite");
  try {
    await page.goto(await dev.previewUrl());
    await page.locator("iframe").contentFrame().getByRole("heading").waitFor();
    const rows = [["A cold `vite`, to the App on screen", performance.now() - start, ""]];
    rows.push(["An edit, to the screen: ChatGPT", ...(await editToScreen(page, project))]);
    await page.getByLabel("Host", { exact: true }).selectOption("openwork-chat");
    await page.getByText("live", { exact: true }).waitFor();
    rows.push(["An edit, to the screen: OpenWork", ...(await editToScreen(page, project))]);
    const restarts: number[] = [];
    for (let edit = 0; edit < 3; edit++) {
      start = performance.now();
      replaceIn(join(project, "server/server.ts"), "Adds a note", "Adds a note.");
      await dev.printed(/Wrote app/);
      restarts.push(performance.now() - start);
    }
    printTable(
      ["Work", "Median ms", "Slowest ms"],
      [...rows, ["An edit of the server, to new types", ...spread(restarts)]],
    );
  } finally {
    await dev.stop();
  }
}

async function timeTypes(): Promise<void> {
  const fields = Object.fromEntries(
    "a b c d e f g h".split(" ").map((key) => [key, { type: "string", description: key }]),
  );
  const schema = {
    type: "object" as const,
    properties: { ...fields, items: { type: "array", items: { $ref: "#/$defs/Item" } } },
    $defs: { Item: { type: "object", properties: fields } },
  };
  const rows: number[][] = [];
  for (const length of [20, 200, 2000]) {
    const tools = Array.from({ length }, (_, index) => ({
      name: `t${index}`,
      inputSchema: schema,
      outputSchema: schema,
    }));
    const start = performance.now();
    await declarationsOf(tools);
    rows.push([length, performance.now() - start]);
  }
  printTable(["Tools", "ms to print their types"], rows);
}

/** The starter under the Vite plugin, in Chromium, and the types of large servers. */
export default async function vite(): Promise<void> {
  await timeTypes();
  if (!executablePath) return console.log("The rest needs a browser.");
  if (!(await buildPackages())) throw new Error("The packages did not build.");
  const project = starterCopy();
  await timeDevelopment(project).finally(() => rmSync(project, { recursive: true }));
}
