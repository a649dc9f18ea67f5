import { memoryFiles } from "@extgen/host";
import { describe, expect, test } from "vitest";
import { failure, rulesOf } from "../support/harness.js";
import { appTool, eras, launch, link, mount, reply, start, violationsOf } from "./support.js";

const contents = {
  "beds/north.csv": "leek,12\n",
  "seeds.bin": new Uint8Array([255, 0, 1]),
  "notes.txt": "dry",
};
const path = "/workspace/beds/north.csv";
const as = (representation) => ({ "openai/resource": { representation } });

async function edit(view) {
  const mounted = await mount(view);
  const uri = view.arguments.file.resourceUri;
  const read = async (_meta) => (await mounted.app.readServerResource({ uri, _meta })).contents[0];
  const write = (params) => mounted.request("openai/resources/write", { uri, ...params });
  return { ...mounted, uri, read, write, etag: async () => (await read())._meta["openai/resource"].etag };
}

async function open(file = "beds/north.csv", options = {}, server = {}) {
  const started = start(server, { files: memoryFiles(contents), ...options });
  return { ...started, ...(await edit(await started.host.openFile(file))) };
}

describe.each(eras)("on a %s connection", (protocol) => {
  test("the tool and the App get the file's name and an opaque URI", async () => {
    const { app, events, uri, argumentsOf } = await open(path, { protocol });
    const input = { file: { name: "north.csv", resourceUri: uri } };
    expect([argumentsOf("viewer"), events[0]]).toEqual([[input], ["input", input]]);
    expect(uri).not.toMatch(/north|beds/);
    expect(app.getHostCapabilities().experimental["openai/resource"]).toEqual({});
    expect(app.getHostContext().displayMode).toBe("fullscreen");
  });

  test("the host answers for that URI itself, and never shows the App the path", async () => {
    const { host, uri, read, write, request, call } = await open(path, { protocol });
    await request("resources/subscribe", { uri });
    expect(await read()).toMatchObject({ uri, text: "leek,12\n", mimeType: "text/csv" });
    await write({ text: "new" });
    await call("water");
    const toServer = host.log.entries({ to: "server" }).filter(({ method }) => method.includes("resources/"));
    expect(JSON.stringify(toServer)).not.toContain(uri);
    expect(JSON.stringify(host.log.entries({ to: "app" }))).not.toMatch(/workspace|beds/);
  });

  test("the App's tool calls carry the real path, which the server may hand back", async () => {
    const tell = { run: (_args, { mcpReq }) => reply(mcpReq._meta["openai/resource"]) };
    const { app, calls } = await open("beds/../beds/north.csv", { protocol }, { tools: { tell } });
    const result = await app.callServerTool({ name: "tell", _meta: { "garden/trace": 1 } });
    expect(result.structuredContent).toEqual({ path });
    expect(calls.map(({ meta }) => meta?.["garden/trace"])).toEqual([undefined, 1]);
  });

  test("an App's own path is replaced with a file, and dropped without one", async () => {
    const { host, app, calls } = await open(path, { protocol });
    const inline = await mount(await host.launch("plan"));
    const _meta = { "openai/resource": { path: "/workspace/notes.txt" } };
    for (const caller of [app, inline.app]) await caller.callServerTool({ name: "water", _meta });
    expect(calls.slice(-2).map(({ meta }) => meta?.["openai/resource"])).toEqual([{ path }, undefined]);
    expect(violationsOf(host)).toEqual(Array(2).fill("app warning valid-payload"));
  });

  test("an App's own path is dropped from a read too", async () => {
    const { app, host } = await open(path, { protocol });
    const _meta = { "openai/resource": { representation: "text", path: "/workspace/notes.txt" } };
    const { contents } = await app.readServerResource({ uri: link.uri, _meta });
    expect(contents[0].text).toBe('{"representation":"text"}');
    expect(violationsOf(host)).toEqual(["app warning valid-payload"]);
  });

  test("a read of another URI goes to the server, with the representation", async () => {
    const { app } = await open(path, { protocol });
    const { contents } = await app.readServerResource({ uri: link.uri, _meta: as("blob") });
    expect(contents[0].text).toBe('{"representation":"blob"}');
  });
});

test("a file opens in the viewer with the longest matching extension, in any case", async () => {
  const files = memoryFiles({ "A.SOWN.CSV": "", "b.csv": "", csv: "" });
  const { host } = start(
    { tools: { sown: appTool({ type: "file", extensions: [".sown.csv"] }) } },
    { files },
  );
  expect((await host.viewersOf("A.SOWN.CSV")).map(({ tool }) => tool)).toEqual(["sown", "viewer"]);
  expect((await host.openFile("A.SOWN.CSV")).tool.name).toBe("sown");
  expect((await host.openFile("A.SOWN.CSV", { tool: "viewer" })).tool.name).toBe("viewer");
  expect(await host.openFile("b.csv")).toBe(await host.openFile("/workspace/b.csv"));
  expect((await failure(host.openFile("b.csv", { tool: "sown" }))).code).toBe("no-entrypoint");
  expect((await failure(host.openFile("csv"))).code).toBe("no-entrypoint");
  expect((await failure(host.openFile("gone.csv"))).code).toBe("file-not-found");
});

test("a read gives the representation that was asked for, or else one that fits the bytes", async () => {
  const [table, binary] = [await open(), await open("seeds.bin")];
  expect(await table.read(as("blob"))).toMatchObject({ blob: btoa("leek,12\n") });
  expect(await table.read(as("text"))).not.toHaveProperty("blob");
  expect(await binary.read()).toMatchObject({ blob: "/wAB" });
  expect((await failure(binary.read(as("text")))).message).toContain("not UTF-8");
  expect(await table.read(as("hex"))).toMatchObject({ text: "leek,12\n" });
  expect(violationsOf(table.host)).toEqual(["app warning valid-payload"]);
});

test("a byte order mark survives a read and a write", async () => {
  const { host, read, write } = await open("a.csv", { files: memoryFiles({ "a.csv": "\uFEFFa" }) });
  await write({ text: `${(await read()).text}b` });
  expect([...(await host.files.read("a.csv")).bytes]).toEqual([0xef, 0xbb, 0xbf, 97, 98]);
});

test("an App is told once of each change, only while it is subscribed", async () => {
  const { host, uri, request, updates, read } = await open();
  await host.editFile(path, "before");
  await Promise.all([request("resources/subscribe", { uri }), request("resources/subscribe", { uri })]);
  await host.editFile("notes.txt", "another file");
  await host.editFile(path, "during");
  expect([updates, (await read()).text]).toEqual([[uri], "during"]);
  await request("resources/unsubscribe", { uri });
  await host.editFile(path, "after");
  expect(updates).toEqual([uri]);
  expect((await failure(request("resources/subscribe", { uri: link.uri }))).code).toBe(-32601);
});

describe("a write", () => {
  test("saves text or a blob, and gives the ETag that the next read has", async () => {
    const { host, read, write, etag } = await open();
    expect((await read())._meta).toEqual({ "openai/resource": { etag: expect.any(String), writable: true } });
    expect(await write({ text: "kål" })).toEqual({ outcome: "saved", etag: await etag() });
    expect(await host.readFile(path)).toBe("kål");
    await write({ blob: "/wAB" });
    expect([...(await host.files.read(path)).bytes]).toEqual([255, 0, 1]);
  });

  test("with a stale ETag is a conflict, and saves nothing", async () => {
    const { host, write, etag } = await open();
    const stale = await etag();
    await host.editFile(path, "theirs");
    expect(await write({ text: "mine", ifMatch: stale })).toEqual({
      outcome: "conflict",
      etag: await etag(),
    });
    expect(await host.readFile(path)).toBe("theirs");
    expect((await write({ text: "mine", ifMatch: await etag() })).outcome).toBe("saved");
  });

  test("is measured in bytes, after decoding", async () => {
    const { host, read, write } = await open(path, { maxWriteBytes: 4 });
    await read();
    expect((await write({ blob: btoa("1234") })).outcome).toBe("saved");
    expect(await write({ text: "ååa" })).toEqual({ outcome: "too-large", maxBytes: 4 });
    expect(await host.readFile(path)).toBe("1234");
  });

  test("of 8,000,000 base64 characters is saved", async () => {
    const { host, read, write } = await open();
    await read();
    expect((await write({ blob: "A".repeat(8_000_000) })).outcome).toBe("saved");
    expect((await host.files.read(path)).bytes.length).toBe(6_000_000);
  });

  test("from two Apps with one ETag is saved once, and the other is told", async () => {
    const first = await open();
    first.host.newThread();
    const second = await edit(await first.host.openFile(path));
    const [ifMatch] = [await first.etag(), await second.etag()];
    await second.request("resources/subscribe", { uri: second.uri });
    const told = first.host.log.next({ method: "notifications/resources/updated" });
    const results = await Promise.all([
      first.write({ text: "1", ifMatch }),
      second.write({ text: "2", ifMatch }),
    ]);
    expect(results.map(({ outcome }) => outcome)).toEqual(["saved", "conflict"]);
    expect([await first.host.readFile(path), (await told).params]).toEqual(["1", { uri: second.uri }]);
  });

  test("to another App's file, or from an App with no file, is refused", async () => {
    const { host, read, write, uri } = await open();
    const other = await edit(await host.openFile("seeds.bin"));
    const inline = await mount(await host.launch("plan"));
    await Promise.all([read(), other.read()]);
    await failure(write({ uri: other.uri, text: "x" }));
    await failure(inline.request("openai/resources/write", { uri, text: "x" }));
    await failure(inline.app.readServerResource({ uri }));
    expect(rulesOf(host)).toEqual(Array(2).fill("write-opened-file-only"));
    expect([await host.readFile(path), (await other.read()).blob]).toEqual(["leek,12\n", "/wAB"]);
  });

  test("is refused before a read, after a reload, and on a read-only file", async () => {
    const { host, view, app, read, write } = await open();
    await failure(write({ text: "x" }));
    await read();
    await app.close();
    await failure((await edit(view)).write({ text: "x" }));
    expect(host.refusals.map(({ code }) => code)).toEqual(["write-refused", "write-refused"]);
    const locked = await open(path, { files: memoryFiles(contents, { readOnly: true }) });
    expect((await locked.read())._meta["openai/resource"].writable).toBe(false);
    await failure(locked.write({ text: "x" }));
    expect([...rulesOf(host), ...rulesOf(locked.host)]).toEqual(Array(2).fill("write-needs-writable"));
  });

  test.each([{}, { text: "a", blob: "YQ==" }, { blob: "a!" }, { text: "a", ifMatch: "" }])(
    "of %j is invalid, and the next one works",
    async (params) => {
      const { read, write } = await open();
      await read();
      expect((await failure(write(params))).code).toBe(-32602);
      expect((await write({ text: "" })).outcome).toBe("saved");
    },
  );
});

test("a store's error reaches the App without the path", async () => {
  const files = { ...memoryFiles(contents), read: (file) => Promise.reject(new Error(`EIO: ${file}`)) };
  const { read } = await open(path, { files });
  expect((await failure(read())).message).toBe(`"north.csv" can't be reached.`);
});

test("with the capability off, the file is neither served nor named to the server", async () => {
  const { read, write, call, calls } = await open(path, { disable: ["openai/resource"] });
  expect([(await failure(read())).code, (await failure(write({ text: "" }))).code]).toEqual([-32601, -32601]);
  await call("water");
  expect(calls.at(-1).meta?.["openai/resource"]).toBeUndefined();
});

describe("an App's request to open a file", () => {
  const asking = (options) => launch({}, { files: memoryFiles(contents), ...options });

  test("opens its viewer, or else the built-in one", async () => {
    const { host, app, view, request } = await asking();
    expect(app.getHostCapabilities().experimental["openai/files"]).toEqual({});
    expect(await request("openai/files/open", { path })).toEqual({});
    await request("openai/files/open", { path: "/workspace/notes.txt" });
    expect(view.requestedFiles).toEqual([
      { path, view: host.views[1].id },
      { path: "/workspace/notes.txt", view: undefined },
    ]);
    expect(host.views[1].file.path).toBe(path);
  });

  test.each([
    ["desktop", "notes.txt", -32602],
    ["desktop", "/workspace/gone.csv", -32603],
    ["desktop", "/workspace/../notes.txt", -32603],
    ["web", path, -32601],
  ])("on %s for %s gets the error %d", async (platform, path, code) => {
    const { view, request } = await asking({ platform });
    expect([(await failure(request("openai/files/open", { path }))).code, view.requestedFiles]).toEqual([
      code,
      [],
    ]);
  });
});
