import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InMemoryTransport } from "@modelcontextprotocol/client";
import { Server } from "@modelcontextprotocol/server";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { generateHost, root, run, scratchFolder } from "./support/generated-host.js";
import { anything, failure, newApp } from "./support/harness.js";

const folder = scratchFolder();
let generated;
beforeAll(async () => {
  generated = await generateHost(folder.path, join(root, "test/host/support/acme.md"), "--name", "acme");
});
afterAll(folder.remove);

async function connect(options, prepare = async (_stub, _app) => {}) {
  const stub = generated.createAcmeStub(options);
  onTestFinished(() => stub.close());
  const app = newApp();
  await prepare(stub, app);
  await app.connect(stub.transport);
  return { stub, app, request: (method, params) => app.request({ method, params }, anything) };
}

const handlers = { pinsAdd: ({ label }) => ({ position: label.length }) };

test("the package compiles with no behaviour, though types are named Promise and Record", async () => {
  expect(existsSync(join(folder.path, "out/host"))).toBe(false);
  const paths = { "@extgen/sdk/*": ["./out/sdk/src/*/index.ts"] };
  const compilerOptions = {
    strict: true,
    module: "nodenext",
    target: "es2023",
    types: [],
    skipLibCheck: true,
    noEmit: true,
    paths,
  };
  writeFileSync(
    join(folder.path, "tsconfig.json"),
    JSON.stringify({ compilerOptions, include: ["out/sdk/src/host"] }),
  );
  expect((await run("node_modules/typescript/bin/tsc", "-p", folder.path)).stdout).toBe("");
});

test("a real App calls a made-up method", async () => {
  const { app, request } = await connect({ handlers });
  expect(app.getHostCapabilities()).toEqual({ experimental: { "acme/pins": {} } });
  expect(await request("acme/pins/add", { label: "abc" })).toEqual({ position: 3 });
});

test.each([
  ["bad params", { handlers }, { label: " " }, -32602, "label"],
  ["a bad result", { handlers: { pinsAdd: () => ({ position: -1 }) } }, { label: "a" }, -32603, "position"],
  ["a platform that lacks it", { handlers, platform: "phone" }, { label: "a" }, -32601, "phone"],
  ["a capability that is off", { handlers, disable: ["acme/pins"] }, { label: "a" }, -32601, "acme/pins"],
  ["no handler", {}, { label: "a" }, -32601, "handlers.pinsAdd"],
])("%s is an error", async (_, options, params, code, hint) => {
  const { request } = await connect(options);
  expect(await failure(request("acme/pins/add", params))).toMatchObject({
    code,
    message: expect.stringContaining(hint),
  });
});

test("capabilities follow the support table", () => {
  expect(generated.acmeHostCapabilities("desk")).toEqual({ experimental: { "acme/pins": {} } });
  expect(generated.acmeHostCapabilities("phone")).toEqual({});
  expect(() => generated.createAcmeStub({ platform: "watch" })).toThrow("watch");
});

test("a host-context key is set at the start and later, and is checked", async () => {
  const { stub, app } = await connect({}, (stub) => stub.set.badge({ count: 1 }));
  expect(app.getHostContext()).toEqual({ "acme/badge": { count: 1 } });
  const changed = new Promise((resolve) => app.addEventListener("hostcontextchanged", resolve));
  await stub.set.badge({ count: 2 });
  expect(await changed).toEqual({ "acme/badge": { count: 2 } });
  expect((await failure(stub.set.badge({ count: "many" }))).code).toBe("invalid-value");
});

test("a method of unknown direction goes every way", async () => {
  const echoAs = (name) => [{ params: anything }, ({ text }) => ({ text: `${name}: ${text}` })];
  const { stub, request } = await connect(
    { handlers: { echo: ({ text }, { from }) => ({ text: `${text} from ${from}` }) } },
    (_, app) => app.setRequestHandler("acme/echo", ...echoAs("app")),
  );
  const server = new Server({ name: "s", version: "1" });
  server.setRequestHandler("acme/echo", ...echoAs("server"));
  const [hostEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  await server.connect(serverEnd);
  await stub.connectServer(hostEnd);

  const hi = { text: "hi" };
  expect(await request("acme/echo", hi)).toEqual({ text: "hi from app" });
  expect(await server.request({ method: "acme/echo", params: hi }, anything)).toEqual({
    text: "hi from server",
  });
  expect(await stub.send.echo(hi)).toEqual({ text: "app: hi" });
  expect(await stub.send.echo(hi, "server")).toEqual({ text: "server: hi" });
  expect((await failure(stub.send.echo({ text: 1 }))).code).toBe("invalid-params");
  expect(
    (await failure(server.request({ method: "acme/pins/add", params: { label: "a" } }, anything))).code,
  ).toBe(-32601);
});
