import { readFileSync } from "node:fs";
import * as openai from "@extgen/sdk/openai";
import * as openwork from "@extgen/sdk/openwork";
import fc from "fast-check";
import { expect, test } from "vitest";
import { wireSchemas } from "../../generator/emit/wire-schemas.js";
import { packagePath } from "../../generator/package-root.js";
import { bundle, exporting, gzipBytes } from "../../scripts/bench/support/validators/bundling.js";
import { typeNames } from "../../scripts/bench/support/validators/types.js";
import { compare } from "./support/agreement.js";
import { chooser } from "./support/random.js";

const read = (path) => JSON.parse(readFileSync(packagePath("generated/sdk", path), "utf8"));

test.each([
  ["openai", openai, 150],
  ["openwork", openwork, 600],
])("%s agrees with Ajv on random and mutated values", (name, exports, count) => {
  const definitions = wireSchemas(read(`models/${name}.json`));
  const built = { exports, document: read(`schemas/${name}.json`) };
  const { valid, invalid, disagreements } = compare(built, definitions, chooser(7), count);
  expect(disagreements.slice(0, 3)).toEqual([]);
  expect(Math.min(valid, invalid)).toBeGreaterThan(200);
});

test("every type gives a verdict with reasons on any JSON value, however deep", () => {
  const checks = Object.entries({ openai, openwork }).flatMap(([name, exports]) =>
    read(`models/${name}.json`).types.map((type) => exports[`check${type.name}`]),
  );
  const deep = ['{"a":', "["].map((open) => open.repeat(1e5) + 1 + (open === "[" ? "]" : "}").repeat(1e5));
  const odd = ['{"__proto__":null,"constructor":null}', '{"toString":1,"hasOwnProperty":1,"type":{}}'];
  const values = [...deep, ...odd, ...fc.sample(fc.json(), { seed: 7, numRuns: 200 })].map((text) =>
    JSON.parse(text),
  );
  const reasons = new Set(
    checks.flatMap((check) => values.flatMap((value) => check(value).map((issue) => issue.expected))),
  );
  expect(reasons.size).toBeGreaterThan(10);
  expect(reasons).not.toContain("data that can be read");
});

test("a slot is checked wherever its carrier is nested", () => {
  const block = { type: "text", text: "a", _meta: { "openai/group": { title: 1 } } };
  expect(openai.checkModelContextHostState({ updateId: "1", content: [block] })).toEqual([
    {
      path: ["content", 0, "_meta", "openai/group", "title"],
      expected: "a non-empty string",
      message: 'content[0]._meta["openai/group"].title: expected a non-empty string (closest: TextContent)',
    },
  ]);
});

test("a blob of 8,000,000 characters is valid, and invalid with one wrong character", () => {
  const blob = "Ab9+".repeat(2_000_000);
  expect(openai.isResourceWriteParams({ uri: "a", blob })).toBe(true);
  const issues = openai.checkResourceWriteParams({ uri: "a", blob: `${blob.slice(1)}!` });
  expect(issues).toMatchObject([{ path: ["blob"], expected: "base64 text" }]);
});

test("every setting needs a value of its own", () => {
  const field = { type: "boolean", title: "A" };
  const schema = { type: "object", properties: { a: field, constructor: field } };
  expect(openai.checkSettingsReadResult({ schema, values: { a: true } })).toMatchObject([
    { path: ["values", "constructor"] },
  ]);
  expect(openai.isSettingsReadResult({ schema, values: Object.create({ a: true, constructor: true }) })).toBe(
    false,
  );
  const withProto = { type: "object", properties: JSON.parse(`{"__proto__":${JSON.stringify(field)}}`) };
  expect(openai.isSettingsReadResult({ schema: withProto, values: {} })).toBe(false);
  expect(openai.isSettingsReadResult({ schema, values: { a: false, constructor: false } })).toBe(true);
});

test("the guards and checks of five main types fit in 5 KB gzip, without JSON Schema", () => {
  const code = bundle(exporting(typeNames.flatMap((name) => [`is${name}`, `check${name}`])));
  expect(gzipBytes(code)).toBeLessThanOrEqual(5120);
  expect(code).not.toContain("$defs");
});

test("a type pulls in nothing that it does not reach", () => {
  const code = bundle(exporting(["ResourceWriteResultSchema"]));
  expect(code).toContain("too-large");
  expect(code).not.toMatch(/ifMatch|base64|writable|resource_link|RegExp/);
});
