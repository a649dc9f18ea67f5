import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { extgenHost } from "../check/support/command.js";
import { garden } from "../host/chatgpt/support.js";
import { connectPage, folderWith, get, serve, started } from "./support/preview.js";

const published = packagePath("node_modules/@modelcontextprotocol/server-basic-vanillajs/dist/index.js");
// Without --stdio it would listen on every interface.
const server = ["--", process.execPath, published, "--stdio"];

const overHttp = () => toNodeHandler(createMcpHandler(garden().server));
const dev = (...flags) => devOf(server, ...flags);

async function devOf(target, ...flags) {
  const run = extgenHost(["dev", "--timeout", "50", ...flags, ...target]);
  onTestFinished(() => void run.child.kill());
  const [line] = await once(run.child.stdout, "data");
  return { run, url: line.trim() };
}

test("it prints the address alone, serves the built page, and ends on Ctrl+C", async () => {
  const { run, url } = await dev("--host", "openwork-dashboard");
  expect((await get(`${url}page.css`)).body).toContain(".composer");
  expect((await connectPage({ url })).state.profile).toBe("openwork-dashboard");
  run.child.kill("SIGINT");
  expect(await run).toMatchObject({ status: 130, stdout: `${url}\n` });
});

test("--folder lists its files, and --manifest offers onboarding", async () => {
  const example = packagePath("examples/csv-editor/plugin/.codex-plugin/plugin.json");
  const folder = folderWith({ "a.csv": "", "sub/b.txt": "" });
  const url = await serve(overHttp());
  const page = await connectPage(await devOf([url], "--folder", folder, "--manifest", example));
  expect(page.rowsOf("Files").map(({ label }) => label)).toEqual(["a.csv", "sub/b.txt"]);
  await page.choose("Plugin", "Run onboarding");
  const skill = readFileSync(join(example, "../../skills/welcome/SKILL.md"), "utf8");
  expect(page.state.timeline[0]).toMatchObject({ sender: "Onboarding", items: [{ label: skill }] });
});

test("--launch shows an App in each host that starts, or why there is none", async () => {
  const page = await connectPage(await dev("--launch", "get-time"));
  const firstItem = (on) => on.until(() => on.state.timeline.find(({ status }) => status !== "running"));
  expect(await firstItem(page)).toMatchObject({ kind: "view", subtitle: "get-time" });
  await page.ask(page.state.actions.restart, { profile: "openwork-chat" });
  expect((await firstItem(page)).buttons).toMatchObject([{ label: "Archive" }]);
  const wrong = await connectPage(await started({ server: garden().server, launch: { tool: "get-date" } }));
  expect(await firstItem(wrong)).toMatchObject({
    status: "failed",
    error: expect.stringContaining("get-date"),
  });
});

test("it waits for a URL that isn't up yet", async () => {
  const http = createServer(overHttp());
  onTestFinished(() => http.close().closeAllConnections());
  await once(http.listen(0, "127.0.0.1"), "listening");
  const { port } = http.address();
  await once(http.close(), "close");
  const run = extgenHost(["dev", `http://127.0.0.1:${port}/mcp`]);
  onTestFinished(() => void run.child.kill());
  expect(String(await once(run.child.stderr, "data"))).toContain("Waiting");
  http.listen(port, "127.0.0.1");
  const [line] = await once(run.child.stdout, "data");
  expect((await connectPage({ url: line.trim() })).state.server.name).toBe("garden");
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
  [["--spec", "no-such-spec", ...server], "no-such-spec"],
  [["--", "no-such-program"], "no-such-program"],
])("bad usage %# exits with 2 and names the cause", async (args, cause) => {
  expect(await extgenHost(["dev", ...args])).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});
