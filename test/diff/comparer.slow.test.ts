import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bothSides } from "../../generator/diff/change.js";
import { Comparer, comparisonOf, relationOf } from "../../generator/diff/compare/comparer.js";
import { accepts } from "../../generator/schema/accepts.js";
import { refTo } from "../../generator/schema/schema.js";
import { values, versions } from "./support/arbitraries.js";

const text = { type: "string" };
const number = { type: "number" };
const tag = (value) => ({ type: "string", const: value });
const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
const either = (...anyOf) => ({ anyOf });
const list = (items, rest = {}) => ({ type: "array", items, ...rest });
const mirrored = {
  same: "same",
  wider: "narrower",
  narrower: "wider",
  disjoint: "disjoint",
  unknown: "unknown",
};

/** How the new schema stands to the old, with a witness for each side that accepts more. */
function compareWith(comparer, schemas, question) {
  const onlyIn = bothSides((side) => comparer.onlyIn(side, comparisonOf(schemas), question));
  return { relation: relationOf(onlyIn), onlyIn };
}

function compare(old, next, types = {}, question) {
  const definitions = (side) => new Map(Object.entries(types[side] ?? {}));
  const comparer = new Comparer({ old: definitions("old"), new: definitions("new") });
  return compareWith(comparer, { old, new: next }, question);
}

describe.each([
  ["a literal to its type", { type: "boolean", const: true }, { type: "boolean" }, "wider"],
  ["both booleans to the type", { type: "boolean", enum: [false, true] }, { type: "boolean" }, "same"],
  ["an enum to a union", { type: "string", enum: ["a", "b"] }, either(tag("b"), tag("a")), "same"],
  ["an integer to a number", { type: "integer" }, number, "wider"],
  [
    "a bound written exclusively",
    { type: "integer", minimum: 1 },
    { type: "integer", exclusiveMinimum: 0 },
    "same",
  ],
  [
    "a range to its values",
    { type: "integer", minimum: 1, maximum: 2 },
    { type: "number", enum: [1, 2] },
    "same",
  ],
  ["a range cut in two", number, either({ ...number, maximum: 5 }, { ...number, minimum: 5 }), "same"],
  ["a finer step", { ...number, multipleOf: 0.1 }, { ...number, multipleOf: 0.05 }, "wider"],
  ["non-empty to non-blank", { ...text, minLength: 1 }, { ...text, pattern: "\\S" }, "narrower"],
  ["a longer limit", { ...text, maxLength: 64 }, { ...text, maxLength: 128 }, "wider"],
  ["a format dropped", { ...text, format: "base64" }, text, "wider"],
  ["another pattern", { ...text, pattern: "^v\\d+$" }, { ...text, pattern: "^r\\d+$" }, "disjoint"],
  ["a pattern respelled", { ...text, pattern: "^[0-9]+$" }, { ...text, pattern: "^\\d+$" }, "unknown"],
  ["another type", text, number, "disjoint"],
  [
    "a union moved outwards",
    object({ a: either(text, number) }),
    either(object({ a: text }), object({ a: number })),
    "same",
  ],
  ["a union moved out of a list", list(either(text, number)), either(list(text), list(number)), "narrower"],
  [
    "a tuple to a list",
    { type: "array", prefixItems: [text], minItems: 1, maxItems: 1 },
    list(text),
    "wider",
  ],
  [
    "an intersection merged",
    { allOf: [object({ a: text }), object({ b: text })] },
    object({ a: text, b: text }),
    "same",
  ],
  ["a record's values", { type: "object", additionalProperties: text }, { type: "object" }, "wider"],
  ["a record that can't be empty", { type: "object" }, { type: "object", minProperties: 1 }, "narrower"],
  ["a required __proto__", object({}), object(JSON.parse('{"__proto__":{}}')), "narrower"],
  ["a new optional field", object({}), object({ a: text }, []), "same"],
])("%s", (_, old, next, relation) => {
  test(`is ${relation}, and the reverse mirrors it`, () => {
    expect(compare(old, next).relation).toBe(relation);
    expect(compare(next, old).relation).toBe(mirrored[relation]);
  });
});

test("a new optional field narrows an open object for keys that were undeclared", () => {
  const { relation, onlyIn } = compare(object({}), object({ a: text }, []), {}, { undeclaredKeys: true });
  expect([relation, onlyIn.old]).toEqual(["narrower", { value: { a: 0 } }]);
});

describe("recursion", () => {
  const node = (value, next) => object({ value, next }, ["value"]);

  test("a type and its unrolling are the same", () => {
    const types = { old: { A: node(text, refTo("A")) }, new: { B: node(text, node(text, refTo("B"))) } };
    expect(compare(refTo("A"), refTo("B"), types).relation).toBe("same");
  });

  test("a difference at every second level is found", () => {
    const types = { old: { A: node(text, refTo("A")) }, new: { B: node(text, node({}, refTo("B"))) } };
    const { relation, onlyIn } = compare(refTo("A"), refTo("B"), types);
    expect([relation, onlyIn.new]).toEqual(["wider", { value: { value: "a", next: { value: 0 } } }]);
  });

  test("a type with no finite value is empty", () => {
    expect(compare(refTo("A"), either(), { old: { A: object({ a: refTo("A") }) } }).relation).toBe("same");
  });
});

describe("blow-up", () => {
  const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const choice = (index, value = text) =>
    either(object({ [`a${index}`]: value }), object({ [`b${index}`]: text }));

  test("one change among 40 intersected unions is decided", () => {
    const widened = [...times(39, choice), choice(39, either(text, number))];
    expect(compare({ allOf: times(40, choice) }, { allOf: widened }).relation).toBe("wider");
  });

  test("2^60 paths through shared references are decided", () => {
    const chain = (end) =>
      Object.fromEntries([
        ...times(60, (at) => [`T${at}`, object({ l: refTo(`T${at + 1}`), r: refTo(`T${at + 1}`) }, [])]),
        ["T60", end],
      ]);
    expect(compare(refTo("T0"), refTo("T0"), { old: chain(text), new: chain({}) }).relation).toBe("wider");
  });

  test("a witness too large to show is not built", () => {
    const chain = (end) =>
      Object.fromEntries([
        ...times(60, (at) => [`T${at}`, object({ l: refTo(`T${at + 1}`), r: refTo(`T${at + 1}`) })]),
        ["T60", end],
      ]);
    expect(compare(refTo("T0"), refTo("T0"), { old: chain(text), new: chain({}) }).relation).toBe("unknown");
  });

  test("a pattern that backtracks without end gives unknown", () => {
    const slow = (maxLength) => ({ ...text, pattern: "^(a+)+b$", maxLength });
    expect(compare(slow(90), slow(80)).onlyIn.old).toBe("unknown");
  });

  test("the pigeonhole principle ends as unknown", () => {
    const hole = (at) => ({ type: "number", const: at });
    const pigeons = object(Object.fromEntries(times(12, (at) => [`p${at}`, either(...times(11, hole))])));
    const clashes = times(12, (a) =>
      times(a, (b) => times(11, (at) => object({ [`p${a}`]: hole(at), [`p${b}`]: hole(at) }))),
    );
    expect(compare(pigeons, either(...clashes.flat(2))).onlyIn.old).toBe("unknown");
  });
});

test("an inclusion is claimed only if no value contradicts it, and nearly every case is decided", () => {
  const outcomes = [];
  const property = fc.property(versions, (definitions) => {
    const root = refTo("A");
    const { onlyIn } = compareWith(
      new Comparer(definitions),
      { old: root, new: root },
      { undeclaredKeys: true },
    );
    for (const [side, other] of [
      ["old", "new"],
      ["new", "old"],
    ]) {
      outcomes.push(onlyIn[side]);
      if (onlyIn[side] !== "none") continue;
      const strays = values.filter(
        (v) => accepts(root, v, definitions[side]) && !accepts(root, v, definitions[other]),
      );
      expect(strays).toEqual([]);
    }
  });
  fc.assert(property, { seed: 5, numRuns: Number(process.env.EXTGEN_RUNS ?? 400) });
  expect(outcomes.filter((outcome) => outcome === "unknown").length).toBeLessThan(outcomes.length / 25);
  expect(outcomes.filter((outcome) => typeof outcome === "object").length).toBeGreaterThan(
    outcomes.length / 5,
  );
});
