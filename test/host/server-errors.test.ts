import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { listen } from "../support/listen.js";
import { failure, startHost } from "./support/harness.js";
import { wireServer } from "./support/wire-server.js";

const connecting = (server, options) => failure(startHost("standard", server, options).connect());

describe.each(["auto", "legacy"])("with the protocol %s, the error names the cause", (protocol) => {
  test.each([
    [404, {}, "path"],
    [405, {}, "SSE"],
    [500, {}, "new transport"],
    [301, { location: "/mcp/" }, "/mcp/, and a POST follows only 307 or 308"],
    [307, { location: "/again" }, "loops"],
    [200, { "content-type": "text/html" }, "web page"],
  ])("of HTTP %i %o", async (status, headers, hint) => {
    const { url } = await listen((_, response) => response.writeHead(status, headers).end("<p>"));
    expect((await connecting({ url }, { protocol })).message).toContain(hint);
  });

  test("of a redirect to another origin", async () => {
    const { origin } = new URL((await listen((_, response) => response.end())).url);
    const { url } = await listen((_, response) =>
      response.writeHead(302, { location: `${origin}/login` }).end(),
    );
    expect((await connecting({ url }, { protocol })).message).toContain(`another origin, ${origin},`);
  });

  test.each([
    [undefined, "Pass its credentials"],
    [{ authorization: "Bearer stale-token" }, "refused the credentials"],
  ])("of HTTP 401 with the headers %o", async (headers, hint) => {
    const { url } = await listen((_, response) => response.writeHead(401).end());
    expect((await connecting({ url, headers }, { protocol })).message).toContain(hint);
  });

  test.each([
    [{ command: "extgen-no-such-command" }, "command was not found"],
    [{ command: fileURLToPath(import.meta.url) }, "not executable"],
    [{ command: process.execPath, cwd: join(tmpdir(), "extgen-no-such-folder") }, "extgen-no-such-folder"],
  ])("of the command %o", async (server, hint) => {
    expect(await connecting(server, { protocol })).toMatchObject({
      code: "unreachable",
      message: expect.stringContaining(hint),
    });
  });
});

test("an invalid result is described by its paths", async () => {
  const tools = [{ name: "t", inputSchema: { type: "object" }, icons: [{ src: 5 }] }];
  const host = startHost("openwork-chat", wireServer({ "tools/list": () => ({ result: { tools } }) }).source);
  expect((await failure(host.modelTools())).message).toBe(
    "The server gave an invalid answer to tools/list: tools[0].icons[0].src: expected string, received number",
  );
});

test.each([
  ["fails", () => Promise.reject(new Error("no pipe")), "unreachable"],
  ["never comes", () => new Promise(() => {}), "timeout"],
])("a transport of your own that %s is an error", { timeout: 5000 }, async (_, transport, code) => {
  expect((await connecting({ transport }, { timeout: 100 })).code).toBe(code);
});

test("a malformed answer to the probe is recorded, and not waited out", async () => {
  const { source } = wireServer({ "server/discover": () => ({ result: null }) });
  const host = startHost("standard", source, { timeout: 2000 });
  expect((await host.connect()).era).toBe("legacy");
  expect(host.violations).toMatchObject([{ rule: "valid-payload", subject: "server/discover" }]);
});

test("a character that is split between two writes to stderr stays whole", async () => {
  const script = `const bytes = Buffer.from("caf\u00e9");
    process.stderr.write(bytes.subarray(0, 4));
    process.stdin.once("data", () => setTimeout(() => process.stderr.write(bytes.subarray(4), () => process.exit()), 50));`;
  let said = "";
  const server = { command: process.execPath, args: ["-e", script], onStderr: (text) => (said += text) };
  expect((await connecting(server, { protocol: "legacy" })).message).toContain("It last said: caf\u00e9");
  expect(said).toBe("caf\u00e9");
});
