import { describe, expect, it } from "vitest";
import { constrainedBy } from "../../generator/declarations/index.js";
import { refTo } from "../../generator/schema/schema.js";
import { read } from "./support.js";

const aliases = "type Id = string; type MaybeId = Id | null; type Mode = 'auto' | 'off';";

function field(comment, type) {
  const { types, problems } = read(`interface T {\n/** ${comment} */\nx: ${type} }`, aliases);
  const { description: _, ...schema } = types.T.properties.x;
  return { schema, problems };
}

const string = { type: "string" };
const nonBlank = { ...string, pattern: "\\S" };

describe("constraints in words", () => {
  it.each([
    ["Non-blank title or name.", "string", { pattern: "\\S" }],
    ["A label. Must not be empty.", "string", { minLength: 1 }],
    ["If present, a nonempty label.", "string", { minLength: 1 }],
    ["Non-empty list of tags.", "string[]", { minItems: 1 }],
    ["List of non-empty tags.", "string[]", { items: { ...string, minLength: 1 } }],
    ["Non-empty array of non-blank names.", "string[]", { minItems: 1, items: nonBlank }],
    ["Non-empty.", "Record<string, 1>", { minProperties: 1 }],
    ["Row count. Non-negative integer.", "number", { type: "integer", minimum: 0 }],
    ["A positive integer.", "number", { type: "integer", exclusiveMinimum: 0 }],
    ["The scale of the page must be positive.", "number", { exclusiveMinimum: 0 }],
    ["Bytes of the picture (base64).", "string", { format: "base64" }],
    ["The picture, encoded as Base64.", "string", { format: "base64" }],
    ["Absolute paths to watch.", "string[]", { items: { ...string, format: "absolute-path" } }],
    ["A regular expression for names.", "string", { format: "regex" }],
    ["Defaults to 2.5.", "number", { default: 2.5 }],
    ["Defaults to `null` if omitted.", "string | null", { default: null }],
    ["Speed (default: 'fast').", "string", { default: "fast" }],
    ["Defaults to auto.", "Mode", { default: "auto" }],
    ['Defaults to ["a"].', "string[]", { default: ["a"] }],
    ["Deprecated: use y.", "string", { deprecated: true }],
    ["Non-blank.", "string | null", { anyOf: [nonBlank, { type: "null" }] }],
  ])("%s on %s", (comment, type, added) => {
    expect(field(comment, type).schema).toEqual({ ...field("", type).schema, ...added });
  });

  it.each([
    ["May be empty.", "string"],
    ["Non-empty if the call failed.", "string"],
    ["If the call failed, a non-empty reason.", "string"],
    ["Should be non-empty.", "string"],
    ["Name of a non-empty folder.", "string"],
    ["The word `non-blank`.", "string"],
    ["Count of base64-decoded bytes.", "number"],
    ["Base64url token.", "string"],
    ["A base64 data URI.", "string"],
    ["Base64 or hex.", "string"],
    ["Plain text, or base64.", "string"],
    ["Not base64.", "string"],
    ["An encoding (e.g. base64).", "string"],
    ["Absolute path or URL.", "string"],
    ["Relative to the absolute path of the project.", "string"],
    ["Regular expression flags.", "string"],
    ["Text to test against the regular expression.", "string"],
    ["Positive values scroll down.", "number"],
    ["A positive number, or -1 for no limit.", "number"],
    ["Need not be an integer.", "number"],
    ["Defaults to the current folder.", "string"],
    ["Defaults to 30 seconds.", "number"],
    ["Defaults to false.", "string"],
    ['Defaults to "on".', "Mode"],
    ["Non-empty.", "'a' | 'b'"],
    ["Replaces the deprecated y.", "string"],
    ["@example Non-empty.", "string"],
  ])("finds nothing in %s on %s", (comment, type) => {
    expect(field(comment, type)).toEqual(field("", type));
  });

  it("puts a constraint on a reference beside it, and keeps its other alternatives", () => {
    expect(field("Non-blank.", "Id").schema).toEqual({ allOf: [refTo("Id"), nonBlank] });
    expect(field("Non-blank.", "MaybeId").schema).toEqual({
      allOf: [refTo("MaybeId"), { anyOf: [nonBlank, { type: "null" }] }],
    });
  });

  it("applies to a phrase of prose", () => {
    expect(constrainedBy(string, "The `path` of a file MUST be an absolute path")).toEqual({
      ...string,
      format: "absolute-path",
    });
    expect(constrainedBy(string, "The `path` MAY be an absolute path")).toEqual(string);
  });
});

describe("tags", () => {
  it.each([
    [
      "@minimum -1 @exclusiveMaximum 9 @integer",
      "number",
      { type: "integer", minimum: -1, exclusiveMaximum: 9 },
    ],
    ["@multipleOf 0.05", "number", { type: "number", multipleOf: 0.05 }],
    ["Non-empty. @minLength 3 @maxLength 4", "string", { ...string, minLength: 3, maxLength: 4 }],
    [
      "@expected a mail\n * @pattern ^a @b$",
      "string",
      { ...string, pattern: "^a @b$", "x-expected": "a mail" },
    ],
    ["Non-blank. @pattern ^a", "string", { allOf: [nonBlank, { ...string, pattern: "^a" }] }],
    [
      "@maxItems 2 @format uri",
      "string[]",
      { type: "array", maxItems: 2, items: { ...string, format: "uri" } },
    ],
    ["@default two words", "string", { ...string, default: "two words" }],
    ["@deprecated Send a non-empty y.", "string", { ...string, deprecated: true }],
  ])("%s on %s", (comment, type, schema) => expect(field(comment, type)).toEqual({ schema, problems: [] }));

  it.each([
    ["@minimum low", "number"],
    ["@minimum 1", "string"],
    ["@minLength -1", "string"],
    ["@multipleOf 0", "number"],
    ["@pattern (", "string"],
    ["@format color", "string"],
    ["@default yes", "boolean"],
    ["@uniqueItems", "string[]"],
  ])("warns of %s on %s", (comment, type) => {
    expect(field(comment, type)).toEqual({ ...field("", type), problems: ["3: warning unusable-tag"] });
  });

  it.each(["@minlength 3", "@max 4", "@Pattern ^a"])("warns of the misspelt %s", (comment) => {
    expect(field(comment, "string").problems).toEqual(["3: warning unusable-tag"]);
  });

  it.each(["@see Other", "@since 2", "@internal", "@example 1"])("passes over %s", (comment) => {
    expect(field(comment, "string").problems).toEqual([]);
  });
});

describe("which comment belongs to what", () => {
  it("gives a member the comments above it, before it and after it", () => {
    const { properties } = read(`interface T { // Opening.
      // Heading.

      // One,
      // two.
      a: 1; // After a.
      b: 1, /* Before c. */ c: 1
      /**
       * First.
       *
       * Second.
       */
      d: 1 }`).types.T;
    const descriptions = Object.values(properties).map(({ description }) => description);
    expect(descriptions).toEqual(["One,\ntwo.\n\nAfter a.", undefined, "Before c.", "First.\n\nSecond."]);
  });

  it("gives each arm of a union its own", () => {
    const { T } = read(`type T =
      // Non-blank.
      | string
      | /** Listed. */ 1[]
      | number; // Integer.`).types;
    expect(T).toMatchObject({
      anyOf: [{ ...nonBlank, description: "Non-blank." }, { description: "Listed." }, { type: "integer" }],
    });
    expect(T.description).toBeUndefined();
  });

  it("keeps commented literals as one enum", () => {
    expect(read("/** Size. */ type T =\n| 's' // Small.\n| 'l'").types.T).toEqual({
      type: "string",
      enum: ["s", "l"],
      description: 'Size.\n\n- `"s"`: Small.',
    });
  });
});
