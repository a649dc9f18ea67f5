import {
  checkFormAnswer,
  checkSettingValues,
  exactNumberField,
  resourceField,
  resourceListField,
} from "@extgen/sdk/openai";
import { matchPattern } from "@extgen/sdk/patterns";
import { Ajv2020 } from "ajv/dist/2020.js";
import addFormats from "ajv-formats";
import fc from "fast-check";
import { describe, expect, test } from "vitest";

const formOf = (field) => ({ type: "object", properties: { n: field }, required: ["n"] });
const pathsOf = (issues) => issues.map(({ path }) => path);
const titled = (...values) => values.map((value) => ({ const: value, title: value }));
const options = [{ uri: "shop://a", name: "a" }];
const list = (items, more = {}) => ({ type: "array", items, ...more });

const plainCases = [
  [{ type: "integer" }, [2, -0, 1e21], ["2", 2.5, null, true]],
  [{ type: "number", minimum: 0, maximum: 1 }, [0, 0.5, 1], [-0.1, 1.1, "0.5"]],
  [{ type: "boolean" }, [false], [0, "true"]],
  [{ type: "string", minLength: 2, maxLength: 2 }, ["ab", "😀😀"], ["😀", "abc", 12]],
  [{ type: "string", pattern: "b" }, ["abc"], ["ac"]],
  [{ type: "string", format: "date" }, ["2028-02-29"], ["2027-02-29", "2027-13-01", "2027-1-1"]],
  [
    { type: "string", format: "date-time" },
    ["2027-01-31T23:59:59.5+01:00"],
    ["2027-01-31", "2027-01-31T24:00:00Z", "2027-01-31T10:00:00"],
  ],
  [{ type: "string", format: "email" }, ["a.b+c@example.org"], ["a@", "a b@example.org", "a..b@example.org"]],
  [{ type: "string", format: "uri" }, ["file:///a"], ["/a", "a b"]],
  [{ type: "string", enum: ["a", ""] }, ["a", ""], ["A"]],
  [{ type: "string", oneOf: titled("a", "b") }, ["b"], ["c", ["a"]]],
  [{ type: "string", maxLength: 3, "x-openai-suggestions": titled("a") }, ["a", "own"], ["longer"]],
  [
    list({ anyOf: titled("a", "b") }, { minItems: 1, maxItems: 2 }),
    [["a", "b"]],
    [[], ["c"], ["a", "a", "b"], "a"],
  ],
  [
    list({ type: "string", pattern: "^x" }, { uniqueItems: true }),
    [[], ["x", "xy"]],
    [["x", "x"], ["y"], [1]],
  ],
];

describe("checkFormAnswer", () => {
  test.each([
    ...plainCases,
    [resourceField({ options }), ["shop://a"], ["shop://b"]],
    [resourceField({ options, userOptions: {} }), ["shop://a", "file:///mine"], ["mine"]],
    [resourceListField({ options }), [["shop://a"], []], [["file:///mine"]]],
    [resourceListField({ options, selection: "implicit" }), [["file:///mine"]], [["mine"]]],
    [exactNumberField(), ["-90071992547409931"], [9, "1.5", "1e3", "1\n"]],
    [exactNumberField({ decimals: 2, negative: false }), ["0.10", "3"], ["-1", "0.123", "."]],
  ])("%j", (field, good, bad) => {
    for (const n of good) expect(checkFormAnswer(formOf(field), { n })).toEqual([]);
    for (const n of bad) expect(checkFormAnswer(formOf(field), { n }), JSON.stringify(n)).toHaveLength(1);
  });

  test("agrees with Ajv on every field and value", () => {
    const ajv = addFormats(new Ajv2020({ strict: false }));
    const value = fc.oneof(
      fc.constantFrom(...plainCases.flatMap(([, good, bad]) => [...good, ...bad])),
      fc.jsonValue({ maxDepth: 1 }),
    );
    for (const form of plainCases.map(([field]) => formOf(field))) {
      const validate = ajv.compile(form);
      const agrees = (n) => (checkFormAnswer(form, { n }, { matchPattern }).length === 0) === validate({ n });
      fc.assert(fc.property(value, agrees), { seed: 3, numRuns: 200 });
    }
  });

  test("only own answers count, and a default is no answer", () => {
    const form = formOf({ type: "integer", default: 1 });
    expect(pathsOf(checkFormAnswer(form, {}))).toEqual([["n"]]);
    expect(pathsOf(checkFormAnswer(form, Object.create({ n: 1 })))).toEqual([["n"]]);
    expect(pathsOf(checkFormAnswer(form, null))).toEqual([[]]);
    const odd = JSON.parse(
      '{"type":"object","properties":{"__proto__":{"type":"integer"},"constructor":{"type":"integer"}}}',
    );
    expect(checkFormAnswer(odd, {})).toEqual([]);
    expect(pathsOf(checkFormAnswer(odd, JSON.parse('{"__proto__":"x"}')))).toEqual([["__proto__"]]);
  });

  test("a pattern that can't be matched fails the answer and says why", () => {
    const [issue] = checkFormAnswer(
      formOf({ type: "string", pattern: "(a)\\1" }),
      { n: "aa" },
      { matchPattern },
    );
    expect(issue.message).toContain("backreference");
  });

  test("the options are read once, however many are chosen", () => {
    let reads = 0;
    const values = Array.from({ length: 2000 }, (_, index) => `v${index}`);
    const anyOf = values.map((value) =>
      Object.defineProperty({ title: value }, "const", { get: () => (reads++, value) }),
    );
    expect(pathsOf(checkFormAnswer(formOf(list({ anyOf })), { n: [...values, "other"] }))).toEqual([
      ["n", 2000],
    ]);
    expect(reads).toBe(2000);
  });
});

describe("checkSettingValues", () => {
  const properties = {
    step: { type: "number", title: "Step", multipleOf: 0.05 },
    on: { type: "boolean", title: "On" },
  };
  const schema = { type: "object", properties };

  test("multiples are decimal", () => {
    expect(checkSettingValues(schema, { step: 4.35, on: true })).toEqual([]);
    expect(pathsOf(checkSettingValues(schema, { step: 4.36, on: true }))).toEqual([["step"]]);
  });

  test("a read has every setting, and an update only known ones", () => {
    expect(pathsOf(checkSettingValues(schema, { on: true, other: 1 }))).toEqual([["step"]]);
    expect(pathsOf(checkSettingValues(schema, { on: true, toString: 1 }, { partial: true }))).toEqual([
      ["toString"],
    ]);
  });
});

test("a value whose pattern is beyond the matcher is refused, unless that is to be skipped", () => {
  const form = { type: "object", properties: { twice: { type: "string", pattern: "(a)\\1" } } };
  expect(checkFormAnswer(form, { twice: "aa" }, { matchPattern })[0].message).toContain("backreference");
  expect(checkFormAnswer(form, { twice: "aa" }, { matchPattern, unmatchable: "skip" })).toEqual([]);
});
