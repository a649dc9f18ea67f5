import * as fs from "node:fs";
import { join } from "node:path";
import { createHost, folderFiles, memoryFiles } from "@extgen/host";
import { describe, expect, test } from "vitest";
import { scratch } from "../../support/scratch.js";
import { failure } from "../support/harness.js";
import { garden, mount, start } from "./support.js";

const bytes = (text) => new TextEncoder().encode(text);
const textOf = async (store, path) => new TextDecoder().decode((await store.read(path)).bytes);

/** A folder `inside` with two files, beside a file that must stay out of reach. */
function nestedFolder() {
  const outer = scratch({ "inside/a.csv": "first", "inside/beds/b.csv": "second", "inside.csv": "private" });
  const root = join(outer, "inside");
  return { outer, root, file: join(root, "a.csv") };
}

describe.each([
  ["memory", (options) => memoryFiles({ "a.csv": "first", "beds/b.csv": "second" }, options)],
  ["a folder", (options) => folderFiles(nestedFolder().root, options)],
])("files in %s", (_kind, create) => {
  test("are listed, located by either kind of path, and created", async () => {
    const store = create();
    expect(await textOf(store, await store.locate("beds/../a.csv"))).toBe("first");
    await store.write("__proto__/c.csv", bytes("new"));
    expect(await store.list()).toEqual(["__proto__/c.csv", "a.csv", "beds/b.csv"]);
  });

  test.each(["gone.csv", "beds", "", "../inside.csv", "/inside.csv", "a.csv\0"])(
    "have no %j",
    async (path) => {
      const store = create();
      const errors = await Promise.all([store.read(path), store.write(path, bytes(""), "any")].map(failure));
      expect(errors.map(({ code }) => code)).toEqual(["file-not-found", "file-not-found"]);
    },
  );

  test.each(["first", "other"])("save one of 20 racing writes of %j with one ETag", async (text) => {
    const store = create();
    const { etag } = await store.read("a.csv");
    const results = await Promise.all(
      Array.from({ length: 20 }, () => store.write("a.csv", bytes(text), etag)),
    );
    expect(results.map(({ outcome }) => outcome)).toEqual(["saved", ...Array(19).fill("conflict")]);
    expect(new Set(results.map((result) => result.etag))).toEqual(
      new Set([(await store.read("a.csv")).etag]),
    );
  });

  test("are never seen half written", async () => {
    const store = create();
    const versions = ["a", "b", "c", "d"].map((letter) => letter.repeat(1_000_000));
    const seen = new Set();
    const writing = { done: false };
    const written = Promise.all(versions.map((text) => store.write("a.csv", bytes(text))));
    void written.finally(() => Object.assign(writing, { done: true }));
    while (!writing.done) seen.add(await textOf(store, "a.csv"));
    expect([...seen].filter((text) => ![...versions, "first"].includes(text))).toHaveLength(0);
    expect((await textOf(store, "a.csv"))[0]).toBe("d");
  });

  test("may be read-only", async () => {
    const store = create({ readOnly: true });
    expect((await store.read("a.csv")).writable).toBe(false);
    const errors = await Promise.all(
      ["a.csv", "new.csv"].map((path) => failure(store.write(path, bytes("")))),
    );
    expect(errors.map(({ code }) => code)).toEqual(["file-read-only", "file-read-only"]);
  });
});

describe("a real folder", () => {
  test("lets no link out, for a read or a write, and follows one that stays inside", async () => {
    const { outer, root, file } = nestedFolder();
    fs.symlinkSync(join(outer, "inside.csv"), join(root, "file.csv"));
    fs.symlinkSync(outer, join(root, "up"));
    fs.symlinkSync(join(outer, "made.csv"), join(root, "dangling.csv"));
    fs.symlinkSync(file, join(root, "alias.csv"));
    const store = folderFiles(root);
    for (const path of [
      "file.csv",
      "up/inside.csv",
      "up/made.csv",
      "dangling.csv",
      join(outer, "inside.csv"),
    ]) {
      const errors = await Promise.all([store.read(path), store.write(path, bytes("x"))].map(failure));
      expect(errors.map(({ code }) => code)).toEqual(["file-not-found", "file-not-found"]);
    }
    expect(fs.readdirSync(outer)).toEqual(["inside", "inside.csv"]);
    expect(fs.readFileSync(join(outer, "inside.csv"), "utf8")).toBe("private");
    await store.write("alias.csv", bytes("through"));
    expect([fs.readFileSync(file, "utf8"), await store.list()]).toEqual(["through", ["a.csv", "beds/b.csv"]]);
  });

  test("may itself be named through a link", async () => {
    const { outer, root, file } = nestedFolder();
    fs.symlinkSync(root, join(outer, "link"));
    expect(await folderFiles(join(outer, "link")).locate(join(outer, "link/a.csv"))).toBe(file);
  });

  test("refuses an open file that has become a link out", async () => {
    const { outer, root, file } = nestedFolder();
    const view = await start({}, { files: folderFiles(root) }).host.openFile("a.csv");
    const { app, request } = await mount(view);
    const { uri } = view.file;
    await app.readServerResource({ uri });
    fs.rmSync(file);
    fs.symlinkSync(join(outer, "inside.csv"), file);
    const attempts = [app.readServerResource({ uri }), request("openai/resources/write", { uri, text: "x" })];
    for (const { message } of await Promise.all(attempts.map(failure)))
      expect(message).toBe('"a.csv" no longer exists.');
    expect(fs.readFileSync(join(outer, "inside.csv"), "utf8")).toBe("private");
  });

  test("saves one of two racing writes from two stores, keeps the mode and leaves nothing behind", async () => {
    const { root, file } = nestedFolder();
    fs.chmodSync(file, 0o640);
    const stores = [folderFiles(root), folderFiles(root)];
    const { etag } = await stores[0].read("a.csv");
    const results = await Promise.all(stores.map((store) => store.write("a.csv", bytes("x"), etag)));
    expect(results.map(({ outcome }) => outcome).sort((a, b) => a.localeCompare(b))).toEqual([
      "conflict",
      "saved",
    ]);
    expect([fs.statSync(file).mode & 0o777, fs.readdirSync(root)]).toEqual([0o640, ["a.csv", "beds"]]);
    fs.chmodSync(file, 0o440);
    expect((await stores[0].read("a.csv")).writable).toBe(false);
  });

  test("tells a subscribed App of another program's saves, and stops watching with the host", async () => {
    const { root, file } = nestedFolder();
    const real = folderFiles(root);
    let watching = 0;
    async function watch(path, onChange) {
      const stop = await real.watch(path, onChange);
      watching++;
      return () => [stop(), watching--];
    }
    const { host } = start({}, { files: { ...real, watch } });
    const { view, request } = await mount(await host.openFile("a.csv"));
    await request("resources/subscribe", { uri: view.file.uri });
    for (const text of ["once", "twice"]) {
      const told = host.log.next({ method: "notifications/resources/updated" });
      fs.writeFileSync(`${file}.new`, text);
      fs.renameSync(`${file}.new`, file);
      expect((await told).params).toEqual({ uri: view.file.uri });
    }
    expect(watching).toBe(1);
    await host.close();
    expect(watching).toBe(0);
  });

  test("that doesn't exist says so", async () => {
    expect((await failure(folderFiles(join(nestedFolder().root, "gone")).list())).message).toContain(
      "is not a folder",
    );
  });
});

test.each([{ files: { "a.csv": "text" } }, { maxWriteBytes: -1 }])("the option %j is refused", (options) => {
  const create = () => createHost({ profile: "chatgpt-desktop", server: garden().server, ...options });
  expect(create).toThrow(expect.objectContaining({ code: "invalid-options" }));
});
