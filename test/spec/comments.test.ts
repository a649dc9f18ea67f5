import { isFileInput, isSettingsReadResult, isUserResourceOptions } from "@extgen/sdk/openai";
import { expect, test } from "vitest";

test.each([
  ["b.csv", true],
  ["Café menu (2).tar.gz", true],
  ["a\\b.csv", true],
  ["", false],
  ["/a/b.csv", false],
  ["a/b.csv", false],
  ["C:\\a\\b.csv", false],
  ["\\\\server\\b.csv", false],
])("the name of an opened file: %j is %s", (name, valid) => {
  expect(isFileInput({ file: { name, resourceUri: "file-1" } })).toBe(valid);
});

test.each([
  [".csv", true],
  [".tar.gz", true],
  ["image/*", true],
  ["application/vnd.api+json", true],
  ["pictures", false],
  [".csv,.tsv", false],
  ["image/", false],
  ["", false],
])("what a picker accepts: %j is %s", (entry, valid) => {
  expect(isUserResourceOptions({ accept: [entry] })).toBe(valid);
});

test("a required setting is one of the properties", () => {
  const properties = { dark: { type: "boolean", title: "Dark" } };
  const read = (name) => ({
    schema: { type: "object", properties, required: [name] },
    values: { dark: true },
  });
  expect(["dark", "light"].map((name) => isSettingsReadResult(read(name)))).toEqual([true, false]);
});
