import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { extgenHost } from "../check/support/command.js";
import { connectPage, folderWith, get, started } from "./support/preview.js";

const published = packagePath("node_modules/@modelcontextprotocol/server-basic-vanillajs/dist/index.js");
// Without --stdio it would listen on every interface.
const server = ["--", process.execPath, published, "--stdio"];

async function dev(...flags) {
  const run = extgenHost(["dev", "--timeout", "50", ...flags, ...server]);
  onTestFinished(() => void run.child.kill());
  const [line] = await once(run.child.stdout, "data");
  return { run, url: line.trim() };
}

test("it prints the address alone, serves the built page, and ends on Ctrl+C", async () => {
  const { run, url } = await dev("--host", "openwork-dashboard");
  expect((await get(`${url}page.css`)).body).toContain(".composer");
  expect((await connectPage({ url })).states()[0].profile).toBe("openwork-dashboard");
  run.child.kill("SIGINT");
  expect(await run).toMatchObject({ status: 130, stdout: `${url}\n` });
});

test("--folder lists its files, and --manifest offers onboarding", async () => {
  const example = packagePath("examples/csv-editor/plugin/.codex-plugin/plugin.json");
  const folder = folderWith({ "a.csv": "", "sub/b.txt": "" });
  const page = await connectPage(await dev("--folder", folder, "--manifest", example));
  expect(page.states()[0].catalogue.folder.files.map(({ path }) => path)).toEqual(["a.csv", "sub/b.txt"]);
  await page.ask("onboard");
  const skill = readFileSync(join(example, "../../skills/welcome/SKILL.md"), "utf8");
  expect(page.states().at(-1).timeline[0]).toMatchObject({ from: "onboarding", items: [{ label: skill }] });
});

test("--launch shows an App in each host that starts, or why there is none", async () => {
  const page = await connectPage(await dev("--launch", "get-time"));
  const firstItem = async (on, run) =>
    (await on.next(({ state }) => state?.run === run && state.timeline.length > 0)).state.timeline[0];
  expect(await firstItem(page, 1)).toMatchObject({ kind: "view", tool: "get-time" });
  await page.ask("restart", { profile: "openwork-chat" });
  expect(await firstItem(page, 2)).toMatchObject({ kind: "view", lease: "live" });
  const wrong = await connectPage(await dev("--launch", "get-date"));
  expect(await firstItem(wrong, 1)).toMatchObject({
    failed: true,
    text: expect.stringContaining("get-date"),
  });
});

test("what a command writes to its standard error is in the log", async () => {
  const args = ["--import", "data:text/javascript,console.error('Warming up')", published, "--stdio"];
  const page = await connectPage(await started({ server: { command: process.execPath, args } }));
  expect(page.log()).toContainEqual(expect.objectContaining({ title: "stderr", summary: "Warming up" }));
});

test.each([
  [[], "Name one server"],
  [["--port", "80a", ...server], "whole number"],
  [["--host", "other", ...server], 'Unknown host "other"'],
  [["--manifest", "no-such.json", ...server], "no-such.json"],
  [["--folder", "no-such-folder", ...server], "no-such-folder"],
  [["--", "no-such-program"], "no-such-program"],
])("bad usage %# exits with 2 and names the cause", async (args, cause) => {
  expect(await extgenHost(["dev", ...args])).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});
