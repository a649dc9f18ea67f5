import { fileURLToPath } from "node:url";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { McpServer as OldServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { describe, expect, test } from "vitest";
import { listen } from "../support/listen.js";
import { codesOf, connectApp, failure, openTally, rulesOf, startHost } from "./support/harness.js";
import { appUri, html, mimeType, tallyServer } from "./support/server.js";
import { wireServer } from "./support/wire-server.js";

const script = fileURLToPath(new URL("support/scripted-server.mjs", import.meta.url));
const scripted = (mode, more = {}) => ({ command: process.execPath, args: [script, mode], ...more });
const chat = (server, options) => startHost("openwork-chat", server, options);
const standard = (server, options) => startHost("standard", server, options);
const isRunning = (pid) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};

const eras = [
  ["auto", "2026-07-28"],
  ["modern", "2026-07-28"],
  ["legacy", "2025-11-25"],
];

describe("ways to reach a server", () => {
  test.each(eras)("in process, %s speaks %s", async (protocol, protocolVersion) => {
    const { host, call } = await openTally("standard", { host: { protocol } });
    expect(await host.connect()).toMatchObject({
      kind: "in-process",
      protocolVersion,
      implementation: { name: "tally" },
    });
    expect((await call("peek")).structuredContent).toEqual({ count: 0 });
  });

  test.each(eras)("over HTTP, %s speaks %s and sends the headers", async (protocol, protocolVersion) => {
    const handle = toNodeHandler(createMcpHandler(tallyServer().server));
    const keys = new Set();
    const { url } = await listen((request, response) => {
      keys.add(request.headers["x-key"]);
      void handle(request, response);
    });
    const host = standard({ url, headers: { "x-key": "s3cret" } }, { protocol });
    const { call } = await connectApp(await host.launch("show"));
    expect((await call("peek")).structuredContent).toEqual({ count: 0 });
    expect(await host.connect()).toMatchObject({ kind: "http", protocolVersion });
    expect([...keys]).toEqual(["s3cret"]);
  });

  test("a command gets only the environment it is given, and is gone after close", async () => {
    const host = chat(scripted("fine", { env: { MARK: "x" } }));
    const view = await host.launch("show");
    const { era, implementation } = await host.connect();
    expect([era, view.result.structuredContent]).toEqual(["legacy", { mark: "x" }]);
    await host.close();
    expect(isRunning(Number(implementation.version))).toBe(false);
  });

  test("a stateless HTTP server, which can't announce a change, is asked for its tools at each call", async () => {
    const launchTool = { annotations: { readOnlyHint: true } };
    const { url } = await listen(toNodeHandler(createMcpHandler(tallyServer({ launchTool }).server)));
    const host = chat({ url }, { protocol: "legacy" });
    const { call } = await connectApp(await host.launch("show"));
    await call("show");
    launchTool.annotations = {};
    await failure(call("show"));
    expect(codesOf(host)).toEqual(["tool_requires_approval"]);
  });

  test("a server of the older SDK runs in process", async () => {
    const host = chat(() => {
      const server = new OldServer({ name: "old", version: "1" });
      server.registerResource("view", appUri, {}, () => ({
        contents: [{ uri: appUri, mimeType, text: html }],
      }));
      server.registerTool("show", { _meta: { ui: { resourceUri: appUri } } }, () => ({ content: [] }));
      return server;
    });
    expect((await host.launch("show")).resource.html).toBe(html);
  });

  test.each(["modern", "legacy"])("in process, a %s server is called as a user", async (protocol) => {
    const authInfo = { token: "t", clientId: "ann", scopes: [] };
    const users = [];
    const { server, state } = tallyServer();
    state.launchResult = (_, ctx) => void users.push(ctx.http?.authInfo?.clientId);
    const factory = (context) => (users.push(context.authInfo?.clientId), server());
    await standard(factory, { protocol, authInfo }).launch("show");
    expect([users.length > 1, [...new Set(users)]]).toEqual([true, ["ann"]]);
    expect(() => standard(scripted("fine"), { authInfo })).toThrow("in-process");
  });

  test("reconnecting restarts a command, and its views stay", async () => {
    const host = standard(scripted("fine"), { protocol: "legacy" });
    const { call } = await connectApp(await host.launch("show"));
    const before = await host.connect();
    await failure(call("die"));
    const after = await host.server.reconnect();
    expect(after.implementation.version).not.toBe(before.implementation.version);
    expect([(await call("show")).content, host.server.ended.aborted]).toEqual([[], false]);
  });

  test("insisting on the modern protocol names the mismatch", async () => {
    expect((await failure(standard(wireServer({}).source, { protocol: "modern" }).connect())).code).toBe(
      "protocol-mismatch",
    );
  });
});

describe.each(["auto", "legacy"])("a server that fails, with the protocol %s", (protocol) => {
  test("is unreachable, and its URL's query stays out of the message", async () => {
    const { url, stop } = await listen(() => {});
    await stop();
    const error = await failure(standard({ url: `${url}?token=s3cret` }, { protocol }).launch("show"));
    expect(error).toMatchObject({
      code: "unreachable",
      message: `The server at ${url} is unreachable (ECONNREFUSED).`,
    });
  });

  test.each([
    [401, "login-required"],
    [403, "login-required"],
    [404, "unreachable"],
    [500, "unreachable"],
  ])("answers HTTP %i, which is %s, and echoes a header in vain", async (status, code) => {
    const { url } = await listen((request, response) =>
      response.writeHead(status).end(request.headers.authorization),
    );
    const error = await failure(
      standard({ url, headers: { authorization: "Bearer s3cret" } }, { protocol }).connect(),
    );
    expect([error.code, error.cause]).toEqual([code, undefined]);
    expect(error.message).not.toContain("s3cret");
  });

  test("hangs over HTTP", async () => {
    const { url } = await listen(() => {});
    expect(await failure(standard({ url }, { protocol, timeout: 100 }).connect())).toMatchObject({
      code: "timeout",
      message: expect.stringContaining("hangs"),
    });
  });

  test.each(["text/event-stream", "application/json"])("sends an endless line as %s", async (type) => {
    const chunk = Buffer.alloc(2 ** 20, "a");
    const { url } = await listen((_, response) => {
      response.writeHead(200, { "content-type": type }).write("data: ");
      const more = () => response.destroyed || response.write(chunk, more);
      more();
    });
    expect((await failure(standard({ url }, { protocol }).connect())).message).toContain(
      "The limit is 32 MiB",
    );
  });

  test("hangs as a command", async () => {
    expect(await failure(standard(scripted("silent"), { protocol, timeout: 100 }).connect())).toMatchObject({
      code: "timeout",
      message: expect.stringContaining("A command must speak MCP over stdio"),
    });
  });

  test("doesn't exist", async () => {
    const error = await failure(standard({ command: `${script}.missing` }, { protocol }).connect());
    expect(error).toMatchObject({ code: "unreachable", message: expect.stringContaining("ENOENT") });
  });

  test("crashes at once, and its last words are quoted without escapes", async () => {
    const error = await failure(standard(scripted("crash"), { protocol }).connect());
    expect(error).toMatchObject({ code: "disconnected", message: expect.stringContaining("out of cheese") });
    expect(error.message).not.toContain("\u001b");
  });

  test("throws in its factory", async () => {
    const broken = () => {
      throw new Error("no database");
    };
    expect((await failure(standard(broken, { protocol }).connect())).message).toContain("no database");
  });
});

describe("a server that fails later", () => {
  test("a crash during a call reaches the App as an error", async () => {
    const host = chat(scripted("fine"), { protocol: "legacy" });
    const { call } = await connectApp(await host.launch("show"));
    expect((await failure(call("die"))).message).toBe("The server has closed the connection.");
    expect(host.refusals[0]).toMatchObject({
      tool: "die",
      message: expect.stringContaining("out of cheese"),
    });
    expect(host.server.ended.reason.message).toContain("exited with code 3");
    expect(codesOf(host)).toEqual(["tool_call_failed"]);
    expect((await failure(host.launch("show"))).code).toBe("disconnected");
  });

  test.each(["openwork-chat", "chatgpt-web"])(
    "on %s a call that hangs times out, and the next one works",
    async (profile) => {
      const { source } = wireServer({
        "tools/call": ({ name }) => name === "fine" && { result: { content: [] } },
      });
      const host = startHost(profile, source, { timeout: 200 });
      await host.server.callTool({ name: "fine" });
      expect(await failure(host.server.callTool({ name: "stuck" }))).toMatchObject({
        code: "timeout",
        message: expect.stringContaining('tools/call of "stuck" within 0.2 s'),
      });
      expect(await host.server.callTool({ name: "fine" })).toEqual({ content: [] });
    },
  );

  test.each([{ result: 5 }, { result: { content: "text" } }, { error: "bad" }])(
    "the answer %o is an error, and the next call works",
    async (bad) => {
      const host = chat(
        wireServer({ "tools/call": ({ name }) => (name === "bad" ? bad : { result: { content: [] } }) })
          .source,
      );
      expect((await failure(host.server.callTool({ name: "bad" }))).code).toBe("invalid-response");
      expect(await host.server.callTool({ name: "fine" })).toEqual({ content: [] });
      expect(new Set(rulesOf(host))).toEqual(new Set(["valid-payload"]));
    },
  );

  test("a modern result is checked too", async () => {
    const { server } = tallyServer();
    const garbling = () => {
      const mcp = server();
      const connect = mcp.connect.bind(mcp);
      mcp.connect = (transport) => {
        const send = transport.send.bind(transport);
        transport.send = (message) =>
          send(message.result?.content ? { ...message, result: { ...message.result, content: 5 } } : message);
        return connect(transport);
      };
      return mcp;
    };
    expect((await failure(standard(garbling, { protocol: "modern" }).launch("show"))).code).toBe(
      "invalid-response",
    );
  });

  test("a server can't put off the timeout by asking things", async () => {
    const { source, end } = wireServer({ "tools/call": () => undefined });
    let id = 0;
    const host = startHost("chatgpt-web", source, { timeout: 200 });
    await host.connect();
    const asking = setInterval(() => void end.send({ jsonrpc: "2.0", id: id++, method: "roots/list" }), 10);
    const error = await failure(host.server.callTool({ name: "stuck" })).finally(() => clearInterval(asking));
    expect(error.code).toBe("timeout");
  });

  test("an answer that a command's transport drops is named in the timeout", async () => {
    const host = chat(scripted("fine"), { protocol: "legacy", timeout: 2000 });
    expect((await failure(host.server.callTool({ name: "garble" }))).message).toContain("not valid JSON-RPC");
    expect(rulesOf(host)).toEqual(["valid-payload"]);
    await host.launch("show");
    expect(host.violations[1]).toMatchObject({
      rule: "stdout-is-protocol",
      message: expect.stringContaining("a stray line"),
    });
  });

  test("a request that the host never offered is refused and recorded", async () => {
    const { source, end } = wireServer({});
    const host = chat(source);
    await host.connect();
    const answer = host.log.next({ to: "server", kind: "error" });
    await end.send({ jsonrpc: "2.0", id: "a", method: "elicitation/create", params: {} });
    expect((await answer).error.code).toBe(-32601);
    expect(host.violations).toMatchObject([{ rule: "capability-required", party: "server" }]);
  });

  test("an output schema's pattern is never matched", async () => {
    const outputSchema = { type: "object", properties: { a: { type: "string", pattern: "^(x+)+$" } } };
    const structuredContent = { a: `${"x".repeat(40)}!` };
    const { source } = wireServer({
      "tools/list": () => ({
        result: { tools: [{ name: "t", inputSchema: { type: "object" }, outputSchema }] },
      }),
      "tools/call": () => ({ result: { content: [], structuredContent } }),
    });
    expect(await chat(source).server.callTool({ name: "t" })).toMatchObject({ structuredContent });
  });
});

describe("paged lists", () => {
  const paged = (last, next = (page) => String(page + 1)) =>
    wireServer({
      "tools/list": ({ cursor = "1" } = {}) => {
        const tools = [{ name: `tool${cursor}`, inputSchema: { type: "object" } }];
        return { result: { tools, ...(Number(cursor) < last && { nextCursor: next(Number(cursor)) }) } };
      },
    }).source;

  test("are read to the end", async () => {
    expect((await chat(paged(3)).modelTools()).map(({ name }) => name)).toEqual(["tool1", "tool2", "tool3"]);
  });

  test.each([
    ["go round", paged(9, () => "2")],
    ["never end", paged(Infinity)],
  ])("that %s are refused", async (_, source) => {
    expect((await failure(chat(source).modelTools())).code).toBe("list-too-long");
  });

  test("of 33 pages are too long for OpenWork", async () => {
    expect((await failure(chat(paged(33)).launch("tool1"))).rule).toBe("catalogue-size");
  });

  test.each(["modern", "legacy"])("are read again when a %s server changes a tool", async (protocol) => {
    const { call, state, host } = await openTally("standard", { host: { protocol } });
    await call("show");
    const told = host.log.next({ to: "app", method: "notifications/tools/list_changed" });
    state.launchTool.update({ _meta: { ui: { visibility: ["model"] } } });
    await told;
    await failure(call("show"));
    expect(codesOf(host)).toEqual(["tool-not-visible"]);
  });

  test("of endless large pages are refused by their size", async () => {
    const description = "a".repeat(2 ** 20);
    let pages = 0;
    const page = () => ({
      tools: [{ name: "t", description, inputSchema: { type: "object" } }],
      nextCursor: `${++pages}`,
    });
    const error = await failure(
      standard(wireServer({ "tools/list": () => ({ result: page() }) }).source).modelTools(),
    );
    expect([error.message, pages]).toEqual([expect.stringContaining("32 MiB"), 32]);
  });

  test("end at an empty cursor on OpenWork", async () => {
    expect(await chat(paged(9, () => "")).modelTools()).toHaveLength(1);
  });
});

describe("close", () => {
  test("kills a process that ignores its input's end and SIGTERM", async () => {
    const host = chat(scripted("stubborn"), { protocol: "legacy" });
    const { implementation } = await host.connect();
    await host.close();
    expect(isRunning(Number(implementation.version))).toBe(false);
  });

  test.each([0, 100])("%i ms into a handshake ends it", async (delay) => {
    const host = chat(scripted("silent"));
    const connecting = failure(host.connect());
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    await host.close();
    expect((await connecting).code).toBe("closed");
  });

  test("comes at the end of `await using`", async () => {
    let view;
    {
      await using host = standard(tallyServer().server);
      view = await host.launch("show");
    }
    expect(view.state).toBe("closed");
  });

  test("ends pending calls and waits, and refuses new work", async () => {
    const host = chat(wireServer({ "tools/call": () => undefined }).source);
    const sent = host.log.next({ method: "tools/call" });
    const pending = [
      failure(host.server.callTool({ name: "stuck" })),
      failure(host.log.next({ method: "never" })),
    ];
    await sent;
    await host.close();
    const errors = await Promise.all([...pending, failure(host.launch("show"))]);
    expect(errors.map(({ code }) => code)).toEqual(["closed", "closed", "closed"]);
  });
});
