import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { emitOutput } from "../../generator/output/emit-output.js";
import { writeOutput } from "../../generator/output/write.js";
import { packagePath } from "../../generator/package-root.js";
import { loadBundledSpecs } from "../../generator/spec/load.js";
import { projectWith } from "../support/project.js";
import { json, ts } from "../support/spec-text.js";

const folder = mkdtempSync(join(tmpdir(), "extgen-made-up-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

const timers = `
## Timers

Timers let an app remind the person of something later.

### Capability Advertisement

MCP App \`initialize\` result:
${json({ jsonrpc: "2.0", id: 0, result: { hostInfo: { name: "h", version: "1" }, hostCapabilities: { experimental: { "openai/timers": {} } } } })}
### Behavior Details

- MCP Apps MAY set \`_meta["openai/timer"]\` to a \`TimerBadge\` object on a content block.

### Schema
${ts(`interface TimerStartParams {
  /** Positive number of seconds. */
  seconds: number;
}
type TimerStartResult = { state: "running"; id: string } | { state: "refused" };
interface TimerBadge {
  /** Non-blank. */
  id: string;
}`)}
### Examples

Request:
${json({ jsonrpc: "2.0", id: 1, method: "openai/timers/start", params: { seconds: 90 } })}
Response:
${json({ jsonrpc: "2.0", id: 1, result: { state: "running", id: "t1" } })}`;

const program = `
import { createHost, createOpenaiStub } from "@extgen/host";
import { extendApp } from "@extgen/sdk/app";
import { checkMessageParams, isFileOpenParams, type TimerStartResult } from "@extgen/sdk/openai";
import { App } from "@modelcontextprotocol/ext-apps";
import { McpServer } from "@modelcontextprotocol/server";

async function connect(transport: Parameters<App["connect"]>[0]) {
  const app = new App({ name: "timers", version: "1" }, {}, { autoResize: false });
  const extended = extendApp(app);
  await app.connect(transport);
  return extended;
}
const codeOf = (call: Promise<unknown>) => call.then(() => "sent", (error: { code: string }) => error.code);
const timersStart = ({ seconds }: { seconds: number }): TimerStartResult => ({ state: "running", id: \`t\${seconds}\` });

const lines: (number | undefined)[] = [];
const stub = createOpenaiStub({ handlers: { timersStart, openFile: ({ line }) => (lines.push(line), {}) } });
const { openai, supports } = await connect(stub.transport);
await openai.openFile({ path: "/a.csv", line: 7 });
// @ts-expect-error
const mistyped = await codeOf(openai.timersStart({ seconds: "90" }));

const without = createOpenaiStub({ handlers: { timersStart }, disable: ["openai/timers"] });
const gated = await codeOf((await connect(without.transport)).openai.timersStart({ seconds: 1 }));

const host = createHost({
  profile: "chatgpt-desktop",
  handlers: { timersStart },
  server() {
    const server = new McpServer({ name: "s", version: "1" });
    const uri = "ui://timers/view";
    server.registerResource("view", uri, {}, () => ({ contents: [{ uri, mimeType: "text/html;profile=mcp-app", text: "<p>" }] }));
    server.registerTool("show", { _meta: { ui: { resourceUri: uri } } }, () => ({ content: [] }));
    return server;
  },
});
const hosted = await (await connect((await host.launch("show", {})).transport)).openai.timersStart({ seconds: 5 });

const badged = openai.withTimer({ type: "text", text: "Tea" }, { id: "t90" });
const blank = { type: "text", text: "", _meta: { "openai/timer": { id: " " } } };
console.log(JSON.stringify({
  supported: supports("timers"),
  result: await openai.timersStart({ seconds: 90 }),
  refused: [mistyped, await codeOf(openai.timersStart({ seconds: 0 })), gated],
  hosted,
  badged,
  nested: checkMessageParams({ role: "user", content: [blank] })[0]?.path,
  field: [lines, isFileOpenParams({ path: "/a", line: -1 })],
}));
await Promise.all([host.close(), stub.close(), without.close()]);
`;

const run = (command, ...args) =>
  promisify(execFile)(packagePath("node_modules/.bin", command), args, { cwd: folder });

test("an extension and a field that are added to spec.md work end to end, with no other edit", async () => {
  const line = "$&\n  /** Nonnegative integer. */\n  line?: number;";
  projectWith(folder, {
    "openai/spec.md": (text) => `${text.replace("interface FileOpenParams {", line)}\n${timers}`,
  });
  const reporter = new Reporter();
  const specs = loadBundledSpecs(reporter, { project: folder });
  await writeOutput(join(folder, "generated"), await emitOutput(specs), reporter);
  expect(reporter.diagnostics).toEqual([]);

  const { compilerOptions } = JSON.parse(readFileSync(packagePath("tsconfig.json"), "utf8"));
  const config = { compilerOptions: { ...compilerOptions, rootDirs: undefined }, files: ["main.mts"] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  writeFileSync(join(folder, "main.mts"), program);
  symlinkSync(packagePath("node_modules"), join(folder, "node_modules"), "junction");
  expect(await run("tsc", "-p", ".").catch((error) => error)).toMatchObject({ stdout: "" });

  expect(JSON.parse((await run("tsx", "main.mts")).stdout)).toEqual({
    supported: true,
    result: { state: "running", id: "t90" },
    refused: ["invalid-params", "invalid-params", "unsupported"],
    hosted: { state: "running", id: "t5" },
    badged: { type: "text", text: "Tea", _meta: { "openai/timer": { id: "t90" } } },
    nested: ["content", 0, "_meta", "openai/timer", "id"],
    field: [[7], false],
  });
  expect(readFileSync(join(folder, "generated/sdk/docs/openai.md"), "utf8")).toContain(
    "`openai/timers/start`",
  );
});
