import { expect, test } from "vitest";
import { refTo } from "../../generator/schema/schema.js";
import { build, compileErrors, modelOf, object, string } from "./support/build.js";

test("types named like built-ins, helpers or each other's validators compile and work", () => {
  const names =
    "Record Object Array Error Uri Check Type Mismatches X XSchema isX checkX explainX StringList types".split(
      " ",
    );
  const schemaOf = (name) =>
    object(
      {
        name: { const: name },
        uri: { type: "string", format: "uri" },
        list: { type: "array", items: string },
      },
      ["name"],
    );
  const built = build(modelOf(Object.fromEntries(names.map((name) => [name, schemaOf(name)]))));
  expect(compileErrors(built, names)).toBe("");
  for (const name of names.filter((other) => other !== "X")) {
    expect(built.exports[`is${name}`]({ name, uri: "a:b" })).toBe(true);
    expect(built.exports[`is${name}`]({ name, uri: "b" })).toBe(false);
  }
  expect(built.exports.XSchema2.safeParse({ name: "X" }).success).toBe(true);
});

test("keys, literals, patterns and descriptions stay text", () => {
  const texts = [
    "'\"`${1}\\",
    '"quoted"',
    "*/ throw 1 /*",
    "a\n\u2028b",
    "{{header}}",
    "a === b",
    "true",
    "__proto__",
  ];
  const types = Object.fromEntries(
    texts.map((text, at) => {
      const pattern = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      const field = { type: "string", pattern, description: text, "x-expected": text };
      const arms = [text, "other"].map((kind) =>
        object({ kind: { const: kind }, inner: object({ [text]: field }) }),
      );
      return [`T${at}`, { anyOf: arms, description: text }];
    }),
  );
  const built = build(modelOf(types));
  expect(compileErrors(built, Object.keys(types))).toBe("");
  texts.forEach((text, at) => {
    const check = built.exports[`checkT${at}`];
    expect(check({ kind: text, inner: { [text]: text } })).toEqual([]);
    expect(check({ kind: text, inner: {} })).toMatchObject([{ path: ["inner", text], expected: text }]);
  });
});

test("a model with no types still has an index and a schema document", () => {
  const { files, document } = build(modelOf({}));
  expect(files.get("sdk/src/acme/validators/index.ts")).toContain("export {};");
  expect(document.$defs).toEqual({});
});

test("a type that no value has refuses everything", () => {
  const { exports } = build(modelOf({ Never: { enum: [] }, Endless: object({ next: refTo("Endless") }) }));
  expect([null, {}, { next: {} }].some((value) => exports.isNever(value) || exports.isEndless(value))).toBe(
    false,
  );
});
