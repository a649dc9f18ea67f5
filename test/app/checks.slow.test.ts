import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as openai from "@extgen/sdk/openai";
import { buildSync } from "esbuild";
import { expect, it } from "vitest";
import * as openaiChecks from "../../generated/sdk/src/openai/client/checks.js";
import openaiModel from "../../generated/sdk/models/openai.json";
import { checksFile } from "../../generator/emit/client/checks.js";
import { casesOf } from "../../generator/emit/fixtures/cases.js";
import { wireSchemas } from "../../generator/emit/wire-schemas.js";
import { refTo } from "../../generator/schema/schema.js";
import { build, modelOf, writeFiles } from "../validators/support/build.js";
import { chooser, randomTypes, randomValue } from "../validators/support/random.js";
import { compileErrors } from "./compile.js";

/** Gives both sets of checks the same random values, and counts the verdicts. */
function compare(tables, validators, definitions, rounds) {
  const random = chooser(7);
  const counts = { valid: 0, invalid: 0 };
  for (const [name, check] of Object.entries(tables)) {
    for (let round = 0; round < rounds; round++) {
      const value = randomValue(random, [refTo(name.slice("check".length))], definitions, 0.1);
      const valid = validators[name](value).length === 0;
      if (valid !== (check(value).length === 0))
        expect.fail(`${name} is wrong about ${JSON.stringify(value)}`);
      counts[valid ? "valid" : "invalid"]++;
    }
  }
  return Math.min(counts.valid, counts.invalid);
}

it("agrees with the validators on the OpenAI types", () => {
  expect(compare(openaiChecks, openai, wireSchemas(openaiModel), 300)).toBeGreaterThan(500);
});

it("finds each derived fault at its path", () => {
  const definitions = wireSchemas(openaiModel);
  const faulty = Object.entries(openaiChecks).flatMap(([name, check]) =>
    casesOf(definitions.get(name.slice("check".length)), definitions)
      .filter(({ fault }) => fault && !fault.ambiguous)
      .map(({ value, fault }) => ({ paths: check(value).map(({ path }) => path), fault })),
  );
  expect(faulty.length).toBeGreaterThan(30);
  for (const { paths, fault } of faulty) expect(paths).toContainEqual(fault.path);
});

it("names every choice of a tag, skips inherited keys and never throws", () => {
  const { checkMessageParams, checkFileOpenParams } = openaiChecks;
  const message = { role: "user", content: [{ type: "video" }] };
  expect(checkMessageParams(message)).toEqual(openai.checkMessageParams(message));
  expect(checkFileOpenParams(Object.create({ path: "/a" }))).toHaveLength(1);
  expect(checkFileOpenParams(new Proxy({ path: "/a" }, { get: () => expect.fail() }))).toHaveLength(1);
  expect(checkMessageParams({ role: "user", content: Array(1e5) })).toHaveLength(50);
});

it("compiles and agrees with the validators on random types", async () => {
  const types = randomTypes(chooser(3), 200);
  const names = Object.keys(types);
  const model = modelOf(types);
  const { folder, exports } = build(model);
  const text = checksFile(model, names);
  const [source, outfile] = ["sdk/src/acme/client/checks.ts", join(folder, "checks.mjs")];
  writeFiles(folder, [
    [source, text],
    ["sdk/src/acme/types/index.ts", names.map((name) => `export type ${name} = unknown;`).join("\n")],
  ]);
  buildSync({ entryPoints: [join(folder, source)], outfile, bundle: true, format: "esm" });

  expect(text.match(/checkOf/g).length).toBeGreaterThan(50);
  expect(
    compare(await import(pathToFileURL(outfile).href), exports, new Map(Object.entries(types)), 40),
  ).toBeGreaterThan(1000);
  expect(compileErrors(folder, source, "preserve")).toBe("");
});
