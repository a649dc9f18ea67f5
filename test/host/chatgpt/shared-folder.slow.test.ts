import { execFile } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { folderFiles } from "@extgen/host";
import { build } from "esbuild";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../../support/scratch.js";
import { root, scratchFolder, sdkIn } from "../support/generated-host.js";
import { mount, start } from "./support.js";

const saver = `
  import { openFolder } from "./host/src/chatgpt/files/folder.ts";
  const [folder, name] = process.argv.slice(2);
  const store = await openFolder(folder, {});
  await store.write(name, new Uint8Array());
  while ((await store.list()).length < 3);
  for (let saved = 0; saved < 60; ) {
    const { bytes, etag } = await store.read("log.txt");
    const { outcome } = await store.write("log.txt", Buffer.concat([bytes, Buffer.from(name)]), etag);
    if (outcome === "saved") saved++;
  }
`;

test("of two processes that save in a loop, no confirmed save is lost", async () => {
  const { path, remove } = scratchFolder();
  onTestFinished(remove);
  const outfile = join(path, "saver.mjs");
  const options = {
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    plugins: [sdkIn(join(root, "generated"))],
  };
  await build({ ...options, stdin: { contents: saver, resolveDir: root }, outfile });
  const folder = scratch({ "log.txt": "" });
  await Promise.all(["a", "b"].map((name) => promisify(execFile)(process.execPath, [outfile, folder, name])));
  expect([fs.readFileSync(join(folder, "log.txt")).length, fs.readdirSync(folder)]).toEqual([
    120,
    ["a", "b", "log.txt"],
  ]);
});

async function watching(folder, path) {
  const files = folderFiles(folder);
  const read = vi.fn((file) => files.read(file));
  const { host } = start({}, { files: { ...files, read } });
  const { view, request, updates } = await mount(await host.openFile(path));
  await request("resources/subscribe", { uri: view.file.uri });
  return { read, updates, told: () => host.log.next({ method: "notifications/resources/updated" }) };
}

test("a file that is written in chunks is not read, and its App is told a few times", async () => {
  const folder = scratch({ "a.csv": "" });
  const { read, updates, told } = await watching(folder, "a.csv");
  for (let chunk = 0; chunk < 200; chunk++) {
    await sleep(1);
    fs.appendFileSync(join(folder, "a.csv"), Buffer.alloc(8192));
  }
  await told();
  expect([read.mock.calls.length, updates.length < 10]).toEqual([0, true]);
});

test("a watch outlives the file's folder", async () => {
  const beds = join(scratch({ "beds/a.csv": "first" }), "beds");
  const { updates, told } = await watching(join(beds, ".."), "beds/a.csv");
  const write = (text) => () => [
    fs.mkdirSync(beds, { recursive: true }),
    fs.writeFileSync(join(beds, "a.csv"), text),
  ];
  for (const change of [() => fs.rmSync(beds, { recursive: true }), write("second"), write("third")]) {
    change();
    await told();
  }
  await vi.waitFor(() => expect(updates).toHaveLength(3));
});
