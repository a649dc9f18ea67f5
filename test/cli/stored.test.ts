import { expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { storedModel } from "../../generator/model/stored.js";
import { packagePath } from "../../generator/package-root.js";
import { loadOwnSpec } from "../../generator/spec/load.js";
import { readDocument } from "../../generator/spec/read-document.js";
import { extractText, readStored } from "../../generator/spec/stored.js";

const file = packagePath("test/cli/fixtures/notes.md");
const extract = extractText(readDocument(file, new Reporter()));

function read(text) {
  const reporter = new Reporter();
  const value = readStored({ file: "stored.json", text }, reporter);
  return value ?? reporter.diagnostics.map(({ code, message }) => `${code}: ${message}`).join("\n");
}

test("an extract and a model read back as they were written, a key called __proto__ included", () => {
  const model = JSON.stringify(storedModel(loadOwnSpec(file, new Reporter()).model));
  for (const text of [extract, model, extract.replace('"colour"', '"__proto__"')]) {
    expect(JSON.stringify(read(text))).toBe(JSON.stringify(JSON.parse(text)));
  }
});

test.each([
  ["cut off", extract.slice(0, 300), /^stored-file-broken.*JSON/],
  ["other JSON", '{"name":"x"}', /^stored-file-broken.*format/],
  ["null", "null", /^stored-file-broken/],
  ["newer", extract.replace('"formatVersion": 1', '"formatVersion": 2'), /^stored-file-newer.*version 2/],
  ["without a list", extract.replace('"slots"', '"other"'), /^stored-file-broken.*array at slots/],
  [
    "wrong deep inside",
    extract.replace('"type": "string"', '"type": "text"'),
    /^stored-file-broken.*types\.0\.schema/,
  ],
  [
    "wrong under __proto__",
    extract.replace('"colour": {', '"__proto__": { "minLength": "1",'),
    /^stored-file-broken/,
  ],
  ["nested without end", "[".repeat(50_000) + "]".repeat(50_000), /^stored-file-broken.*deeper/],
])("a file that is %s gets one clear error", (_, text, expected) => {
  expect(read(text)).toMatch(expected);
});
