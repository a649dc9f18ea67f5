import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { packagePath } from "../../generator/package-root.js";
import { download } from "../../generator/spec/download.js";
import { listen } from "../support/listen.js";
import { extgen, extgenAt, notes } from "./support/extgen.js";
import { contents, put, read, scratch } from "./support/folders.js";

const tightened = notes.replace("colour?:", "colour:");
const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const pinOf = (folder) => ({ ...JSON.parse(read(folder, "spec/notes/pin.json")), outline: undefined });
const update = (folder, ...args) => extgen(folder, ["update", "notes", ...args, "--project", "."]);
const generate = (folder, ...args) => extgen(folder, ["generate", ...args, "--project", "."]);

async function serve(answer) {
  const { url } = await listen((_, response) => answer(response));
  return new URL("/spec.md", url).href;
}

let firstProject;

/** A project with `notes` pinned and generated. */
async function project() {
  if (firstProject) return scratch(firstProject);
  const folder = scratch({ "spec/notes/spec.json": '{"formatVersion":1}', "first.md": notes });
  expect(await update(folder, "first.md")).toMatchObject({ status: 0 });
  firstProject = contents(folder);
  return folder;
}

describe("a pin", () => {
  test("holds a hash and facts, and no path or sentence", async () => {
    const folder = await project();
    expect(pinOf(folder)).toEqual({ formatVersion: 2, sha256: sha256(notes) });
    expect(read(folder, ".cache", `${sha256(notes)}.md`)).toBe(notes);
    const committed = JSON.stringify([
      contents(join(folder, "spec")),
      contents(join(folder, "generated"), (path) => path.endsWith("/upstream")),
    ]);
    expect(committed).toContain("NotePinParams");
    expect(committed).not.toMatch(/marmalade|quinces|stands out|first\.md/);
  });

  test("has the outline that `extgen outline` prints", async () => {
    const folder = await project();
    const { stdout, status } = await extgen(folder, ["outline", "first.md"]);
    expect(stdout).toContain(
      "| `acme/notes/pin` | request | app | host | `NotePinParams` | `NotePinResult` | `acme/notes` |",
    );
    expect([status, read(folder, "spec/notes/spec.md").replace(/^<!--.*\n\n/, "")]).toEqual([0, stdout]);
  });

  test("`extgen outline` warns of a name that it leaves out", async () => {
    const folder = await project();
    put(folder, { "jobs.md": "# Jobs\n\n## Specification\n\nThis needs the `queue` capability.\n" });
    expect((await extgen(folder, ["outline", "jobs.md"])).stderr).toContain("`queue` is left out");
  });

  test.each([
    ["gone", (folder) => rmSync(join(folder, ".cache"), { recursive: true })],
    ["damaged", (folder) => put(folder, { [`.cache/${sha256(notes)}.md`]: tightened })],
  ])("gives the same output when the cached text is %s", async (_, spoil) => {
    const folder = await project();
    spoil(folder);
    expect(await generate(folder, "--check")).toMatchObject({ status: 0 });
  });

  test.each([
    ["edited", (outline) => outline.replace('"blue"', '"green"')],
    ["replaced", () => notes.replace('"blue"', '"green"')],
  ])(
    "whose spec.md is %s generates from that, and an update replaces it only with --force",
    async (_, edit) => {
      const folder = await project();
      put(folder, { "spec/notes/spec.md": edit(read(folder, "spec/notes/spec.md")) });
      expect(await generate(folder)).toMatchObject({ status: 0 });
      expect(read(folder, "generated/sdk/schemas/notes.json")).toContain("green");
      expect(JSON.parse(read(folder, "generated/sdk/models/notes.json")).rules).toHaveLength(2);
      const before = contents(folder);
      expect(await update(folder, "--cached")).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("outline-edited"),
      });
      expect(contents(folder)).toEqual(before);
      await update(folder, "--cached", "--force");
      expect(read(folder, "generated/sdk/schemas/notes.json")).toContain("blue");
    },
  );

  test("whose spec.md has other line endings is not taken for edited", async () => {
    const folder = await project();
    put(folder, {
      "spec/notes/spec.md": `\uFEFF${read(folder, "spec/notes/spec.md").replaceAll("\n", "\r\n")}`,
      "next.md": tightened,
    });
    expect(await generate(folder, "--check")).toMatchObject({ status: 0 });
    expect(await update(folder, "next.md")).toMatchObject({ status: 0 });
  });

  test("is diffed through its spec.md, with its sentences quoted from the cache", async () => {
    const folder = await project();
    put(folder, { "next.md": notes.replace("at most 12", "at most 9") });
    const diff = async (file) =>
      JSON.parse((await extgen(folder, ["diff", "spec/notes/spec.md", file, "--format", "json"])).stdout)
        .changes;
    expect(await diff("first.md")).toEqual([]);
    const [quoted] = await diff("next.md");
    expect(quoted.sentences.old).toEqual([expect.stringContaining("at most 12 pinned")]);
    rmSync(join(folder, ".cache"), { recursive: true });
    expect(await diff("next.md")).toMatchObject([{ id: quoted.id, message: quoted.message }]);
  });

  test("is left alone by generate --spec", async () => {
    const folder = await project();
    put(folder, { "next.md": notes.replace("blue", "green") });
    const before = contents(join(folder, "spec"));
    await generate(folder, "--spec", "notes=next.md");
    expect(read(folder, "generated/sdk/schemas/notes.json")).toContain("green");
    expect(contents(join(folder, "spec"))).toEqual(before);
  });
});

describe("update", () => {
  test("shows the diff, pins, regenerates, and remembers a URL", async () => {
    const folder = await project();
    let text = tightened;
    const address = await serve((response) => response.end(text));
    expect(await update(folder, address)).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/breaking[\s\S]*colour/i),
    });
    expect(pinOf(folder)).toEqual({ formatVersion: 2, address, sha256: sha256(tightened) });
    expect(await generate(folder, "--check")).toMatchObject({ status: 0 });
    text = notes;
    await update(folder);
    expect(pinOf(folder)).toEqual({ formatVersion: 2, address, sha256: sha256(notes) });
  });

  test("neither shows nor stores the secret in a URL", async () => {
    const folder = await project();
    const address = await serve((response) => response.end(tightened));
    const refused = await update(folder, address.replace("//", "//me:hunter2@"));
    const signed = await update(folder, `${address}?token=hunter2`);
    expect([refused.status, signed.status]).toEqual([2, 0]);
    expect(JSON.stringify([refused, signed])).not.toContain("hunter2");
    expect(pinOf(folder)).toEqual({ formatVersion: 2, sha256: sha256(tightened) });
    await update(folder, `${address}?ref=main`, "--address", `${address}?ref=main`);
    await update(folder);
    expect(pinOf(folder).address).toBe(`${address}?ref=main`);
  });

  test("refuses to change an installed copy, and works with --project", async () => {
    const folder = await project();
    const installed = join(folder, "node_modules/mcp-extgen");
    for (const part of ["package.json", "LICENSE", "bin", "dist", "templates", "spec/mcp", "spec/mcp-apps"])
      cpSync(packagePath(part), join(installed, part), { recursive: true });
    cpSync(join(folder, "spec"), join(installed, "spec"), { recursive: true });
    put(folder, { "next.md": tightened });
    const run = (...args) => extgenAt(installed)(folder, ["update", "notes", "next.md", ...args]);
    const before = pinOf(installed);

    expect(await run()).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/update-in-installed-copy[^]*--project/),
    });
    expect(await run("--dry-run")).toMatchObject({ status: 1 });
    expect(await run("--project", ".")).toMatchObject({ status: 0 });
    expect(pinOf(folder).sha256).toBe(sha256(tightened));
    expect(pinOf(installed)).toEqual(before);
  });

  test("takes a pipe, which can be read only once", async () => {
    const folder = await project();
    put(folder, { "next.md": tightened });
    const env = { PATH: process.env.PATH, NODE: process.execPath, EXTGEN: packagePath("bin/extgen.js") };
    execSync('cat next.md | "$NODE" "$EXTGEN" update notes /dev/stdin --project .', {
      cwd: folder,
      env,
      stdio: "pipe",
    });
    expect(pinOf(folder).sha256).toBe(sha256(tightened));
  });

  test("asks for a source when the pin has no address", async () => {
    expect(await update(await project())).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("update-needs-source"),
    });
  });

  test("--dry-run changes nothing, and drift means findings and not another hash", async () => {
    const folder = await project();
    rmSync(join(folder, ".cache"), { recursive: true });
    put(folder, {
      "restyled.md": notes.replaceAll("\n- ", "\n* ").replaceAll("\n", "\r\n"),
      "next.md": tightened,
    });
    const before = contents(folder);
    expect(await update(folder, "restyled.md", "--dry-run")).toMatchObject({ status: 0 });
    const { status, stdout } = await update(folder, "next.md", "--dry-run", "--format", "json");
    expect([status, JSON.parse(stdout).bump]).toEqual([1, "major"]);
    expect(contents(folder)).toEqual(before);
  });

  test("names a supplement that the new version breaks, and pins only with --force", async () => {
    const folder = await project();
    const next = notes.replace("NotePinResult", "NotePinResponse");
    put(folder, {
      "spec/notes/supplements/extra.md": "# Extra\n\n```ts\ntype Pins = NotePinResult[];\n```\n",
      "next.md": next,
    });
    const before = contents(folder);
    const { status, stdout } = await update(folder, "next.md");
    expect(stdout).toMatch(/need a look:\s+- spec\/notes\/supplements\/extra.md/);
    expect(status).toBe(2);
    expect(contents(folder)).toEqual(before);
    await update(folder, "next.md", "--force");
    expect(pinOf(folder).sha256).toBe(sha256(next));
  });

  const cutOff = (headers) => (response) =>
    response.writeHead(200, headers).write(tightened, () => response.destroy());

  test.each([
    ["an error status", (response) => response.writeHead(503).end(tightened), "status 503"],
    ["a part", (response) => response.writeHead(206).end(tightened), "status 206"],
    ["a dropped connection", (response) => response.destroy(), "download-failed"],
    ["a body shorter than its length", cutOff({ "content-length": 99_999 }), "cut off"],
    ["a missing last chunk", cutOff({}), "cut off"],
    [
      "a body with no marked end",
      (response) => response.socket.end(`HTTP/1.0 200 OK\r\n\r\n${tightened}`),
      "cut off",
    ],
    [
      "a gzip stream that lacks its end",
      (response) =>
        response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(tightened).subarray(0, -20)),
      "compressed",
    ],
    [
      "an HTML page",
      (response) => response.writeHead(200, { "content-type": "text/html" }).end("<h1>Oops</h1>"),
      "HTML",
    ],
    ["HTML that claims to be text", (response) => response.end("<!DOCTYPE html>\n<p>Sign in</p>"), "HTML"],
    ["an error in plain text", (response) => response.end("# Not found\n"), "update-not-a-spec"],
    ["an empty body", (response) => response.end(), "/spec.md"],
  ])("changes nothing on %s", async (_, answer, hint) => {
    const folder = await project();
    const before = contents(folder);
    expect(await update(folder, await serve(answer))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(hint),
    });
    expect(contents(folder)).toEqual(before);
  });

  test.each([
    ["size", (response) => response.end(notes), { maxBytes: 100, timeoutMs: 60_000 }, "larger than 100"],
    ["time", (response) => response.write("#"), { maxBytes: 100, timeoutMs: 50 }, "too long"],
  ])("a download stops at its limit on %s", async (_, answer, limits, hint) => {
    const reporter = new Reporter();
    expect(await download(await serve(answer), limits, reporter)).toBeUndefined();
    expect(reporter.diagnostics[0].message).toContain(hint);
  });
});

test("--recite renews citations, but not that of a limit whose figure moved", async () => {
  const folder = await project();
  const page = (size, keyword) =>
    `${notes}\n## Sizes\n\nA note holds at most ${size} KiB. Hosts ${keyword} sort notes by age.\n`;
  put(folder, { "a.md": page(2, "SHOULD"), "b.md": page(4, "MUST") });
  await update(folder, "a.md");
  const { statements } = JSON.parse(read(folder, "spec/notes/statements.json"));
  const [limit, rule] = statements.slice(-2).map(({ id, fingerprint }) => `${id}@${fingerprint}`);
  const table = `| Limit | Value | Doc | Rests on |\n| - | - | - | - |\n| most | 2 KiB | Size. | \`${limit}\` |`;
  const directive = JSON.stringify({ constant: "order", value: "age", doc: "Order.", restsOn: rule });
  put(folder, { "spec/notes/supplements/s.md": `${table}\n\n\`\`\`json\n${directive}\n\`\`\`\n` });
  expect((await update(folder, "b.md")).stderr).toContain("--recite");
  const { status, stderr } = await update(folder, "--recite");
  expect([status, stderr.match(/statement-reworded/g)]).toEqual([0, ["statement-reworded"]]);
  const supplement = read(folder, "spec/notes/supplements/s.md");
  expect([supplement.includes(limit), supplement.includes(rule)]).toEqual([true, false]);
  expect(stderr).toContain("The output uses 4096");
});
