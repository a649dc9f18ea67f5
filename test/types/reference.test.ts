import { expect, test } from "vitest";
import { typePart } from "../../generator/emit/reference/type-fields.js";
import { readSpec, ts } from "../support/spec-text.js";

test.each([
  ["unknown", "It is any value."],
  ["Base & { b: 1 }", "It is `Base`."],
  ["[string, number, ...boolean[]]", "It is an array of a string, a number, then each a boolean."],
])("the reference describes %s", (type, sentence) => {
  const { model } = readSpec(`# A\n${ts(`type T = ${type};\ninterface Base { a: 1 }`)}`);
  expect(typePart(model.types[0]).paragraphs).toContain(sentence);
});
