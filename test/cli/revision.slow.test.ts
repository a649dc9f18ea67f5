import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { update } from "../../generator/cli/update.js";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { notes } from "./support/extgen.js";
import { contents, read, scratch } from "./support/folders.js";

const said = vi.hoisted(() => []);
vi.mock("../../generator/cli/terminal.js", async (original) => ({
  ...(await original()),
  say: (text) => said.push(text),
  note: (text) => said.push(text),
  progress() {},
}));
afterEach(() => vi.unstubAllGlobals());

const [first, second] = ["a", "b"].map((digit) => digit.repeat(40));
const at = (ref) => `https://raw.githubusercontent.com/acme/notes/${ref}/docs/spec.md`;
const head = "https://api.github.com/repos/acme/notes/commits/main";
const reworded = notes.replace("at most 12", "at most 9");

/** Runs an update while `fetch` is a stand-in that knows only `pages`, and gives what it printed. */
async function updateWith(pages, folder, given, options = {}) {
  vi.stubGlobal("fetch", async (url) =>
    url in pages
      ? new Response(pages[url], { headers: { "transfer-encoding": "chunked" } })
      : new Response("", { status: 404 }),
  );
  const reporter = new Reporter();
  said.length = 0;
  await update(
    "notes",
    given,
    { project: folder, out: join(folder, "out"), format: "text", ...options },
    reporter,
  );
  return [...said, ...reporter.diagnostics.map(({ code }) => code)].join("\n");
}

const pinOf = (folder) => JSON.parse(read(folder, "spec/notes/pin.json"));

/** A project that is pinned at the first commit, as a fresh clone has it. */
async function clone() {
  const folder = scratch({ "spec/notes/spec.json": '{"formatVersion":1}' });
  await updateWith({ [head]: first, [at(first)]: notes }, folder, at("main"));
  rmSync(join(folder, ".cache"), { recursive: true });
  return folder;
}

test("a branch is pinned by its commit, and stays the address to watch", async () => {
  expect(pinOf(await clone())).toMatchObject({ address: at("main"), revision: first });
});

test("an update quotes the old text from the pinned commit", async () => {
  const folder = await clone();
  const report = await updateWith({ [head]: second, [at(first)]: notes, [at(second)]: reworded }, folder);
  expect(report).toMatch(/12\W.*pinned notes for each/);
  expect(pinOf(folder)).toMatchObject({ address: at("main"), revision: second });
});

test("an update goes through when the old text is gone, and says when the commit is not known", async () => {
  const folder = await clone();
  const report = await updateWith({ [at("main")]: reworded }, folder);
  expect(report).toMatch(/only the hash[^]*was 12, now 9/);
  expect(pinOf(folder).revision).toBeUndefined();
});

test("--cached refills the cache from the pinned commit, and changes nothing else", async () => {
  const folder = await clone();
  const before = contents(join(folder, "spec"));
  await updateWith({ [head]: second, [at(first)]: notes, [at("main")]: reworded }, folder, undefined, {
    cached: true,
  });
  expect(Object.values(contents(join(folder, ".cache")))).toEqual([notes]);
  expect(contents(join(folder, "spec"))).toEqual(before);
});

test("--revision downloads that commit", async () => {
  const folder = await clone();
  await updateWith({ [at(second)]: reworded }, folder, undefined, { revision: second });
  expect(pinOf(folder)).toMatchObject({ address: at("main"), revision: second });
});
