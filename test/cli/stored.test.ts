import { expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { storedModel } from "../../generator/model/stored.js";
import { packagePath } from "../../generator/package-root.js";
import { loadOwnSpec } from "../../generator/spec/load.js";
import { readStored } from "../../generator/spec/stored.js";

const file = packagePath("test/cli/fixtures/notes.md");
const model = JSON.stringify(storedModel(loadOwnSpec(file, new Reporter()).model), null, 2);

function read(text) {
  const reporter = new Reporter();
  const value = readStored({ file: "stored.json", text }, reporter);
  return value ?? reporter.diagnostics.map(({ code, message }) => `${code}: ${message}`).join("\n");
}

test("a model reads back as it was written, a key called __proto__ included", () => {
  for (const text of [model, model.replace('"colour"', '"__proto__"')]) {
    expect(JSON.stringify(read(text))).toBe(JSON.stringify(JSON.parse(text)));
  }
});

test.each([
  ["cut off", model.slice(0, 300), /^stored-file-broken.*JSON/],
  ["other JSON", '{"name":"x"}', /^stored-file-broken.*format/],
  ["null", "null", /^stored-file-broken/],
  ["newer", model.replace('"formatVersion": 2', '"formatVersion": 3'), /^stored-file-newer.*version 3/],
  ["without a list", model.replace('"slots"', '"other"'), /^stored-file-broken.*array at slots/],
  [
    "wrong deep inside",
    model.replace('"type": "string"', '"type": "text"'),
    /^stored-file-broken.*types\.0\.schema/,
  ],
  [
    "wrong under __proto__",
    model.replace('"colour": {', '"__proto__": { "minLength": "1",'),
    /^stored-file-broken/,
  ],
  ["nested without end", "[".repeat(50_000) + "]".repeat(50_000), /^stored-file-broken.*deeper/],
])("a file that is %s gets one clear error", (_, text, expected) => {
  expect(read(text)).toMatch(expected);
});
