import fc from "fast-check";
import { expect, it } from "vitest";
import { directReferences, nodesOf } from "../../generator/schema/walk.js";
import { coreDefinitions } from "../../generator/spec/core-schema.js";
import { documents } from "./arbitraries.js";
import { read } from "./support.js";

const annotations = ["description", "default", "deprecated"];

function expectSound(text) {
  const { declarations, types, diagnostics } = read(text);
  const lines = text.split("\n").length;
  for (const { at } of diagnostics) expect(at.line >= 1 && at.line <= lines && at.column >= 1).toBe(true);
  for (const { schema } of declarations) {
    expect(JSON.parse(JSON.stringify(schema))).toStrictEqual(schema);
    for (const name of directReferences(schema))
      expect(name in types || coreDefinitions().has(name)).toBe(true);
    for (const node of nodesOf(schema).filter((it) => it.$ref ?? it.anyOf ?? it.allOf)) {
      expect(Object.keys(node).filter((key) => !annotations.includes(key))).toHaveLength(1);
    }
  }
  return { declarations, diagnostics };
}

it("reads every generated document whole, in normal form", () => {
  fc.assert(
    fc.property(documents, (text) => {
      const { declarations, diagnostics } = expectSound(text);
      expect(diagnostics.filter(({ code }) => code !== "unusable-tag")).toEqual([]);
      expect(declarations).toHaveLength(4);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it("never throws on a damaged document, and leaves no loose reference", () => {
  const scraps = [
    "",
    "...",
    "{",
    "}",
    "<",
    "(",
    "'",
    "`",
    "/*",
    "//",
    "|",
    "&",
    "?",
    "\n",
    "A",
    "extends",
    "\0",
    "@",
  ];
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom(...scraps)), {
    minLength: 1,
    maxLength: 3,
  });
  const damage = (text, [place, length, scrap]) =>
    text.slice(0, place % text.length) + scrap + text.slice((place % text.length) + length);
  fc.assert(
    fc.property(documents, edits, (text, changes) => void expectSound(changes.reduce(damage, text))),
    { seed: 2, numRuns: 300 },
  );
});
