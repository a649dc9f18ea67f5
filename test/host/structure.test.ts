import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { root } from "./support/generated-host.js";

const source = join(root, "host/src");
const texts = new Map(
  readdirSync(source, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.(?:tsx?|css)$/.test(file))
    .map((file) => [file.replaceAll("\\", "/"), readFileSync(join(source, file), "utf8")]),
);

/** The files that `file` imports. Those that give only types count if `withTypes` is set. */
function importsOf(file, withTypes) {
  const statements = texts.get(file).matchAll(/^(?:import|export)( type)?\b[^;"]*? from "(\.[^"]*)\.js";/gm);
  return [...statements]
    .filter(([, isType]) => withTypes || !isType)
    .flatMap(([, , path]) => [".ts", ".tsx"].map((ending) => posix.join(posix.dirname(file), path + ending)))
    .filter((imported) => texts.has(imported));
}

function circlesAmong(files, withTypes) {
  const [circles, done] = [[], new Set()];
  function visit(file, trail) {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(" > "));
    else if (!done.has(file) && files.includes(file)) {
      for (const imported of importsOf(file, withTypes)) visit(imported, [...trail, file]);
      done.add(file);
    }
  }
  for (const file of files) visit(file, []);
  return circles;
}

const files = [...texts.keys()];

test("no modules import each other in a circle", () => {
  expect(importsOf("families.ts", false)).toContain("standard/family.ts");
  expect(circlesAmong(files, false)).toEqual([]);
});

test.each(["standard", "chatgpt", "openwork"])("nor do the types of the %s host", (family) => {
  const own = files.filter((file) => file.startsWith(`${family}/`) && !/\/(?:check|preview)\//.test(file));
  expect(own.length).toBeGreaterThan(5);
  expect(circlesAmong(own, true)).toEqual([]);
});

test.each([
  ["chatgpt", /chatgpt|openai|codex/i],
  ["openwork", /openwork/i],
])("%s is named only in its folder, the list of families and the exports", (family, name) => {
  const naming = files.filter((file) => name.test(file + texts.get(file)) && !file.startsWith(`${family}/`));
  expect(naming.sort()).toEqual(["families.ts", "index.ts"]);
});
