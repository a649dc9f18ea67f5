import fc from "fast-check";
import { expect, test } from "vitest";
import { accepts, firstProblem } from "../../generator/schema/accepts.js";
import { formatRules } from "../../generator/schema/formats.js";
import { sampleOf } from "../../generator/schema/sample.js";
import { refTo } from "../../generator/schema/schema.js";
import { shapesOf } from "../../generator/schema/shapes.js";
import { isAbsolutePath, isBase64, isUri } from "../../templates/sdk/runtime/formats.js";
import { isMultipleOf } from "../../templates/sdk/runtime/measures.js";
import { object, string } from "./support/build.js";

const definitions = new Map(
  Object.entries({
    Endless: object({ next: refTo("Endless") }),
    Loop: { anyOf: [refTo("Loop"), string] },
    List: { anyOf: [refTo("Cell"), { type: "null" }] },
    Cell: object({ rest: refTo("List") }),
  }),
);

test("the first problem is in the one arm that the value leaves open", () => {
  const schema = { anyOf: ["a", "b"].map((kind) => object({ kind: { const: kind }, [kind]: string })) };
  expect(firstProblem(schema, { kind: "b", b: 1 }, definitions)).toEqual({
    path: ["b"],
    expected: "a string",
  });
  expect(firstProblem(schema, { kind: "b", b: "" }, definitions)).toBeUndefined();
  expect(firstProblem(refTo("Loop"), 1, definitions)).toEqual({ path: [], expected: "a string" });
});

test.each([
  [{ type: "string", pattern: "^v\\d{2}-(?:x|y)$" }, "v11-x"],
  [{ type: "string", pattern: "^[0-9a-f]+$", minLength: 4, maxLength: 4 }, "aaaa"],
  [{ type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 }, 0.5],
  [{ type: "number", minimum: 4.31, maximum: 4.39, multipleOf: 0.05 }, 4.35],
  [object({ a: refTo("List"), b: refTo("Cell") }), { a: { rest: null }, b: { rest: null } }],
  [refTo("Endless"), undefined],
  [{ allOf: [string, { type: "number" }] }, undefined],
])("the sample of %j is %j", (schema, sample) => {
  expect(sampleOf(schema, definitions)).toEqual(sample);
});

test("each arm of a union has a sample", () => {
  const schema = {
    allOf: [object({ id: string }), { anyOf: [object({ a: { const: 1 } }), object({ b: { const: 2 } })] }],
  };
  const samples = shapesOf([schema], definitions).map((allOf) => sampleOf({ allOf }, definitions));
  expect(samples).toEqual([
    { id: "a", a: 1 },
    { id: "a", b: 2 },
  ]);
});

test("multiples are decimal, in the runtime and in the generator", () => {
  const multiples = fc.property(
    fc.integer({ min: -1e6, max: 1e6 }),
    fc.integer({ min: 1, max: 40 }),
    fc.integer({ min: -12, max: 25 }),
    (a, b, power) => {
      const [value, multipleOf] = [Number(`${a}e${power}`), Number(`${b}e${power}`)];
      expect(isMultipleOf(value, multipleOf)).toBe(a % b === 0);
      expect(accepts({ type: "number", multipleOf }, value, definitions)).toBe(a % b === 0);
    },
  );
  fc.assert(multiples, { seed: 1, numRuns: 2000 });
});

test.each([
  ["base64", isBase64, ["AAAA", "b9+/", "AA", "A", "=", "==", "_", "\n"]],
  ["uri", isUri, ["a:", "a:", "//", "b", "[::1]", "@", "#", "?", "%20", "%", " ", "é", "|", "'"]],
  ["absolute-path", isAbsolutePath, ["/", "\\", "C", ":", "a"]],
])("the runtime's quick test of %s matches the generator's plain one", (format, quick, pieces) => {
  const texts = fc
    .sample(fc.array(fc.constantFrom(...pieces), { maxLength: 6 }), { seed: 1, numRuns: 5000 })
    .map((parts) => parts.join(""));
  expect(texts.filter(quick)).toEqual(texts.filter(formatRules[format].test));
  expect(texts.filter(quick).length).toBeGreaterThan(50);
});
