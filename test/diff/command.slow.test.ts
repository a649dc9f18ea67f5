import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { withoutProse } from "../../generator/model/stored.js";
import { extgen, notes } from "../cli/support/extgen.js";
import { put, scratch } from "../cli/support/folders.js";
import { extractOf } from "./support/facts.js";

const wider = notes.replace('"yellow" | "blue"', '"yellow" | "blue" | "green"');
const stored = (text) => JSON.stringify(withoutProse(extractOf(text)));
const waivers = (...list) => JSON.stringify({ formatVersion: 1, waivers: list });
const folder = (more = {}) =>
  scratch({
    "old.json": stored(notes),
    "wider.json": stored(wider),
    "reworded.json": stored(notes.replace("at most 12", "at most 10")),
    "added.json": stored(notes.replace("noteId: string;", "noteId: string;\n  pinned?: boolean;")),
    ...more,
  });
const diff = (cwd, ...args) => extgen(cwd, ["diff", ...args], { PATH: process.env.PATH, CI: "1" });

test("two documents need no configuration", async () => {
  const { status, stdout } = await diff(scratch({ "a.md": notes, "b.md": wider }), "a.md", "b.md");
  expect(stdout).toContain('• `NotePinParams.colour`: Now also allows `"green"`. Breaks hosts.');
  expect(stdout).toContain('Only the new `NotePinParams` accepts `{"title":"a","colour":"green"}`.');
  expect(stdout).toContain("1 breaking. Version bump: major.");
  expect(status).toBe(1);
});

test("a git revision is an input, and an annotation has its line", async () => {
  const cwd = scratch({ "docs/spec.md": notes });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd,
      stdio: "pipe",
    });
  git("init");
  git("add", ".");
  git("commit", "-m", "Add the spec");
  put(cwd, { "docs/spec.md": wider });
  const line = wider.split("\n").indexOf("interface NotePinParams {") + 1;
  const { stdout } = await diff(cwd, "HEAD:docs/spec.md", "docs/spec.md", "--format", "github");
  expect(stdout).toContain(`::error file=docs/spec.md,line=${line},title=Breaking%3A NotePinParams.colour::`);
  expect(await diff(cwd, "HEAD:gone.md", "docs/spec.md")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("diff-git-failed"),
  });
});

test.each([
  ["old.json", "any", 0],
  ["added.json", "review", 0],
  ["added.json", "any", 1],
  ["reworded.json", "breaking", 0],
  ["reworded.json", "review", 1],
  ["wider.json", "never", 0],
])("against %s, --fail-on %s exits with %i", async (file, threshold, status) => {
  expect(await diff(folder(), "old.json", file, "--fail-on", threshold)).toMatchObject({
    status,
    // A slow run names its steps.
    stderr: expect.stringMatching(/^(?:.*…\n)*$/),
  });
});

describe("waivers", () => {
  test("let a change through until it is gone", async () => {
    const cwd = folder();
    const { changes } = JSON.parse((await diff(cwd, "old.json", "wider.json", "--format", "json")).stdout);
    put(cwd, { "w.json": waivers({ id: changes[0].id, reason: "Hosts are ready." }) });
    const waived = await diff(cwd, "old.json", "wider.json", "--waivers", "w.json", "--format", "json");
    expect(JSON.parse(waived.stdout)).toMatchObject({
      bump: "major",
      changes: [{ waived: "Hosts are ready." }],
    });
    expect(waived.status).toBe(0);
    const unused = await diff(cwd, "wider.json", "wider.json", "--waivers", "w.json");
    expect(unused).toMatchObject({ status: 1, stdout: expect.stringContaining("matches no change") });
  });

  test.each([
    ["waiver-without-reason", waivers({ id: "a", reason: " " })],
    ["waiver-repeated", waivers({ id: "a", reason: "b" }, { id: "a", reason: "c" })],
    ["stored-file-newer", '{ "formatVersion": 99 }'],
  ])("are refused with %s", async (code, text) => {
    const result = await diff(folder({ "w.json": text }), "old.json", "wider.json", "--waivers", "w.json");
    expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(code) });
  });
});

test.each([
  ["missing.md", "missing.md"],
  ["empty.md", "empty.md"],
  ["page.md", "HTML page"],
  ["body.md", "HTML page"],
  ["cut.json", "stored-file-broken"],
  ["http://localhost/spec.md", "diff-input-is-url"],
  ["http://me:secret@localhost/spec.md?token=secret", ": http://localhost/spec.md is a URL"],
])("%s is bad input", async (name, complaint) => {
  const cwd = folder({
    "empty.md": "",
    "page.md": "<!DOCTYPE html>\n\nIt is gone.",
    "body.md": "<body>\n\nIt is gone.",
    "cut.json": stored(notes).slice(0, 200),
  });
  expect(await diff(cwd, "old.json", name)).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(complaint),
  });
});
