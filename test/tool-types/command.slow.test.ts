import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { extgenHost } from "../check/support/command.js";
import { typeErrorsIn, typeScriptProject } from "../docs/support.js";
import { listen } from "../support/listen.js";
import { scratch } from "../support/scratch.js";
import { awkwardTools } from "./awkward-tools.js";

function types(tools, out, ...flags) {
  const list = join(scratch({ "tools.json": JSON.stringify(tools) }), "tools.json");
  const server = [process.execPath, join(import.meta.dirname, "listing-server.mjs"), list];
  return extgenHost(["types", "--out", out, ...flags, "--", ...server]);
}

it("writes a file with which wrong tools, arguments and results don't compile", async () => {
  const asked = vi.fn((_request, response) => response.end("{}"));
  const { url } = await listen(asked);
  const folder = typeScriptProject();
  // Not a .d.ts file, whose errors the compiler would skip.
  const { status, stderr } = await types(awkwardTools(url), join(folder, "tools.ts"));
  copyFileSync(join(import.meta.dirname, "usage.ts"), join(folder, "usage.ts"));

  expect(status).toBe(0);
  expect(typeErrorsIn(folder)).toEqual([]);
  expect(asked).not.toHaveBeenCalled();
  expect(stderr.match(/^warning: .*/gm)).toEqual([
    expect.stringContaining(`input schema of "broken" refers to "${url}", which it does not hold`),
    expect.stringContaining('has the type "int"'),
    expect.stringContaining("only leads back there"),
  ]);
});

it("finds a missing or stale file with --check, and writes nothing", async () => {
  const out = join(scratch(), "new folder", "tools.d.ts");
  const [first, second] = awkwardTools("");
  const missing = await types([first], out, "--check");
  expect([missing.status, missing.stderr]).toEqual([1, expect.stringContaining("is missing")]);
  expect(existsSync(out)).toBe(false);

  await types([first], out);
  const written = readFileSync(out, "utf8");
  expect((await types([first], out, "--check")).status).toBe(0);
  const stale = await types([first, second], out, "--check");
  expect([stale.status, stale.stderr]).toEqual([1, expect.stringContaining("is stale")]);
  expect(readFileSync(out, "utf8")).toBe(written);
});

it("keeps a file that it did not write, and its own when the server fails", async () => {
  const out = join(scratch(), "tools.d.ts");
  await types([], out);
  const written = readFileSync(out, "utf8");
  expect((await extgenHost(["types", "--out", out, "--", process.execPath, "-e", "0"])).status).toBe(2);
  expect(readFileSync(out, "utf8")).toBe(written);

  writeFileSync(out, "export const mine = 1;\n");
  const refused = await types([], out);
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining("was not written by")]);
  expect(readFileSync(out, "utf8")).toBe("export const mine = 1;\n");
});
