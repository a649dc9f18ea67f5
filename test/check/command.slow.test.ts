import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { afterAll, describe, expect, test, vi } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { listen } from "../support/listen.js";
import { scratch } from "../support/scratch.js";
import { extgenHost } from "./support/command.js";
import { app, serverOf } from "./support/servers.js";

const secret = "s3cr3tValue";
const serve = (server) => listen(toNodeHandler(createMcpHandler(server)));
const withItem = (item) => serverOf({ tools: [app("a")], items: { "ui://a": item } });
const failure = (cause) => ({ status: 2, stdout: "", stderr: expect.stringMatching(cause) });

test("--version and --help", async () => {
  expect(await extgenHost(["--version"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/),
  });
  const { status, stdout } = await extgenHost(["check", "--help"]);
  const guide = readFileSync(packagePath("docs/guides/check.md"), "utf8");
  expect(status).toBe(0);
  expect(stdout.match(/--[a-z][a-z-]+/g).filter((flag) => !guide.includes(flag))).toEqual([]);
});

describe("the exit code", () => {
  test("is 1 for an error, and 0 when only other hosts are asked about", async () => {
    const { url } = await serve(withItem({ mimeType: "text/html" }));
    const { status, stdout } = await extgenHost(["check", url, "--format", "json"]);
    expect(status).toBe(1);
    expect(Object.keys(JSON.parse(stdout).findings[0])).toEqual([
      "rule",
      "severity",
      "hosts",
      "subject",
      "message",
      "fix",
    ]);
    const other = await extgenHost(["check", url, "--host", "chatgpt"], { CI: "true" });
    expect(other).toMatchObject({ status: 0, stdout: expect.stringContaining("Passed") });
    expect(other.stdout).not.toContain("\u001b");
  });

  test("is 1 for a warning with --strict", async () => {
    const server = withItem({ text: "<!-- --><html><script>connect()</script>" });
    const { url } = await serve(server);
    const flags = [
      "--strict",
      "--format",
      "github",
      "--no-calls",
      "--call",
      'a={"n":"1=1"}',
      "--host",
      "openwork-chat",
    ];
    expect(await extgenHost(["check", url, ...flags])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^::warning title=document-start \(OpenWork chat\)::resource.*\nFailed/),
    });
    expect(server.calls).toEqual([["a", { n: "1=1" }]]);
  });

  test.each([
    [[], /Name one server/],
    [["--"], /Name one server/],
    [["node", "server.js"], /after --/],
    [["URL", "--", "node"], /Name one server/],
    [[`ftp://me:${secret}@127.0.0.1`], /must start with http/],
    [["URL", "-H", secret], /"Name: value"/],
    [["URL", "-H", `a: b\n${secret}`], /one line/],
    [["URL", "-H", "Authorization:", "Bearer", secret], /Name one server/],
    [["URL", `--heder=a: ${secret}`], /unknown option '--heder'/],
    [["URL", `-Xa:${secret}`], /unknown option/],
    [["-H", `a: ${secret}`, "--", "node"], /for a URL/],
    [["--env", "UNSET", "--", "node"], /variable that is set/],
    [["URL", "--format", "xml"], /text, json, github/],
    [["URL", "--timeout", "soon"], /seconds/],
    [["URL", "--call", "a={"], /not JSON/],
    [["URL", "--host", "slack"], /Choose from: standard, chatgpt-desktop/],
  ])("is 2 for %j", async (args, cause) => {
    const { url } = await serve(withItem({}));
    const outcome = await extgenHost(["check", ...args.map((arg) => (arg === "URL" ? url : arg))]);
    expect(outcome).toEqual(failure(cause));
    expect(outcome.stderr).not.toContain(secret);
  });
});

describe("a URL", () => {
  test("that wants a login says so, and passes with one in a header or in itself", async () => {
    const handle = toNodeHandler(createMcpHandler(withItem({})));
    const login = `Basic ${btoa(`me:${secret}@`)}`;
    const { url } = await listen((request, response) => {
      if (request.headers.authorization === login) return handle(request, response);
      response.writeHead(401).end(`Not ${request.headers.authorization}`);
    });
    const refused = await extgenHost(
      ["check", `${url}?key=${secret}`, "-H", `Authorization: Bearer ${secret}`],
      { EXTGEN_DEBUG: "1" },
    );
    expect(refused).toEqual(failure(/wants a login \(HTTP 401\)/));
    const passed = [
      await extgenHost(["check", url, "--header", `Authorization: ${login}`]),
      await extgenHost(["check", url.replace("//", `//me:${secret}%40@`)]),
    ];
    expect(passed.map(({ status }) => status)).toEqual([0, 0]);
    expect(JSON.stringify([refused, passed])).not.toContain(secret);
  });

  test("that is unreachable", async () => {
    const { url, stop } = await listen(() => {});
    await stop();
    expect(await extgenHost(["check", url])).toEqual(failure(/unreachable \(ECONNREFUSED\)/));
  });

  test("that hangs", async () => {
    const { url } = await listen(() => {});
    expect(await extgenHost(["check", url, "--timeout", "0.2"])).toEqual(failure(/hangs/));
  });

  test("that is a web page", async () => {
    const { url } = await listen((_, response) =>
      response.writeHead(200, { "content-type": "text/html" }).end("<p>"),
    );
    expect(await extgenHost(["check", url])).toEqual(failure(/a web page/));
  });
});

describe("a command", () => {
  test("that doesn't exist", async () => {
    const missing = join(scratch(), "missing");
    expect(await extgenHost(["check", "--", missing])).toEqual(failure(/ENOENT/));
  });

  test("that crashes is quoted, harmlessly, and gets only the variables that are named", async () => {
    const script = String.raw`console.error("\x1b[2J\n::error::a ##[error]b", process.env.A, process.env.B, process.env.C)`;
    const args = ["check", "--env", "A=1", "--env", "B", "--", process.execPath, "-e", script];
    const outcome = await extgenHost(args, { B: "two", C: "three" });
    expect(outcome).toEqual(failure(/exited[^]*b 1 two undefined/));
    expect(outcome.stderr).not.toMatch(/(?!\n)\p{Cc}|^\s*::|##\[/mu);
  });

  test("that sends more than can be read", async () => {
    const script = 'process.stdout.on("error", () => {}).write("x".repeat(2 ** 25 + 1))';
    expect(await extgenHost(["check", "--", process.execPath, "-e", script])).toEqual(failure(/too large/));
  });

  describe.skipIf(process.platform === "win32")("behind a wrapper leaves no process", () => {
    const folder = mkdtempSync(join(tmpdir(), "extgen-check-"));
    afterAll(() => rmSync(folder, { recursive: true }));

    function start(mode, ...flags) {
      const pidFile = join(folder, [mode, ...flags].join(""));
      const server = [process.execPath, packagePath("test/check/support/stubborn-server.mjs"), pidFile, mode];
      const running = extgenHost([
        "check",
        "--host",
        "chatgpt-web",
        ...flags,
        "--",
        "sh",
        "-c",
        '"$@"; true',
        "sh",
        ...server,
      ]);
      const alive = () => {
        const pids = readFileSync(pidFile, "utf8").trim().replaceAll("\n", ",");
        return (
          spawnSync("ps", ["-o", "stat=", "-p", pids], { encoding: "utf8" }).stdout.match(/^\s*[^Z\s]/gm) ??
          []
        );
      };
      return { running, alive, hasStarted: () => existsSync(pidFile) };
    }

    test.concurrent("when it answers", async () => {
      const { running, alive } = start("answers");
      expect([(await running).status, alive()]).toEqual([0, []]);
    });

    test.concurrent("when it hangs", async () => {
      const { running, alive } = start("hangs", "--timeout", "2");
      expect([await running, alive()]).toEqual([failure(/hangs/), []]);
    });

    test.concurrent("when the check is stopped", async () => {
      const { running, alive, hasStarted } = start("hangs", "--timeout", "50");
      await vi.waitUntil(hasStarted, 40_000);
      expect(alive()).toHaveLength(1);
      running.child.kill("SIGTERM");
      expect([(await running).status, alive()]).toEqual([143, []]);
    });
  });
});

test("a command that logs to its standard output gets a warning, and one that logs to standard error none", async () => {
  const server = packagePath("test/check/support/stubborn-server.mjs");
  const rulesWith = async (stream) => {
    const logs = `data:text/javascript,console.${stream}("Listening");process.stdin.on("end",()=>process.exit())`;
    const command = [process.execPath, "--import", logs, server, join(scratch(), "pids"), "answers"];
    const { stdout } = await extgenHost([
      "check",
      "--host",
      "standard",
      "--format",
      "json",
      "--",
      ...command,
    ]);
    return JSON.parse(stdout).findings.map(({ rule }) => rule);
  };
  expect(await rulesWith("log")).toContain("stdout-is-protocol");
  expect(await rulesWith("error")).not.toContain("stdout-is-protocol");
});
