import { expect, test } from "vitest";
import { numberIn, parseExactly } from "../../host/src/dev/page/forms/numbers.js";
import { warningAbout } from "../../host/src/dev/page/forms/arguments.js";
import { readSchema } from "../../host/src/dev/protocol/schema-fields.js";

const fieldOf = (schema, root = {}) =>
  readSchema({ ...root, properties: { a: schema } }).variants[0].fields[0];

test.for([
  [{ type: ["string", "null"] }, { control: "text" }],
  [{ anyOf: [{ type: "integer", default: 3 }, { type: "null" }] }, { control: "number", initial: 3 }],
  [{ $ref: "#/$defs/Soil" }, { control: "choice", choices: [{ value: "clay" }, { value: "loam" }] }],
  [
    { type: "array", items: { $ref: "#/$defs/Soil" } },
    { control: "choice", multiple: true },
  ],
  [{ oneOf: [{ const: 1, title: "One" }, { const: 2 }] }, { choices: [{ title: "One" }, { value: 2 }] }],
  [{ anyOf: [{ type: "string" }, { type: "number" }] }, { control: "json" }],
  [{ type: "array", items: { type: "object" } }, { control: "json" }],
  [{ $ref: "#/$defs/Loop" }, { control: "json" }],
  [true, { control: "json" }],
])("schema %# gets the control that can hold it", ([schema, expected]) => {
  const loop = { $ref: "#/$defs/Loop" };
  const $defs = {
    Soil: { enum: ["clay", "loam"] },
    Loop: { anyOf: Array(50).fill(loop), allOf: [loop, loop] },
  };
  expect(fieldOf(schema, { $defs })).toMatchObject(expected);
});

test("each arm of a union has the common fields too", () => {
  const part = (name) => ({ properties: { [name]: { type: "string" } }, required: [name] });
  const { variants } = readSchema({ allOf: [part("bed")], anyOf: [part("crop"), part("tool")] });
  expect(variants.map(({ title }) => title)).toEqual(["bed, crop", "bed, tool"]);
});

test.for(["9007199254740991", "0.1", "1.50", "-0.00012", "1e21", "007", " 12 ", "0"])(
  "%s is a number",
  (text) => {
    expect(numberIn(text)).toBe(Number(text));
  },
);

test.for(["9007199254740993", "9007199254740993.0", "1e999", "1e-999", "0x10", "", "1,5"])(
  "%s is refused",
  (text) => {
    expect(() => numberIn(text)).toThrow(/number/);
  },
);

test("JSON is refused for a number that would change, and not for such digits in a string", () => {
  expect(() => parseExactly('{ "id": [9007199254740993] }')).toThrow("9007199254740992");
  expect(parseExactly('["\\" 9007199254740993"]')).toEqual(['" 9007199254740993']);
});

const water = { type: "object", properties: { ph: { type: "number" } } };

test.for([
  { kind: "an object", a: water, value: { pH: 5 }, place: "a" },
  { kind: "a list", a: { type: "array", items: water }, value: [{ ph: 5 }, { pH: 5 }], place: "a.1" },
  {
    kind: "a model that may be null",
    a: { anyOf: [{ $ref: "#/$defs/water" }, { type: "null" }] },
    value: { pH: 5 },
    place: "a",
  },
])("a misspelt key in $kind gets a warning", ({ a, value, place }) => {
  expect(warningAbout({ $defs: { water }, properties: { a } }, { a: value })).toBe(
    `The schema differs: in ${place} it has no "pH" (it has ph).`,
  );
});

test.for([
  ["names no keys", { type: "object" }],
  ["describes other keys", { ...water, additionalProperties: { type: "number" } }],
  ["has it in one arm", { anyOf: [water, { type: "object", properties: { pH: {} } }] }],
])("a key gets no warning where the schema %s", ([, a]) => {
  expect([warningAbout(a, { pH: 5 }), warningAbout({ properties: { a } }, { a: { pH: 5 } })]).toEqual([
    undefined,
    undefined,
  ]);
});
