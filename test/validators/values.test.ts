import { describe, expect, test } from "vitest";
import { refTo } from "../../generator/schema/schema.js";
import { issueAt } from "../../templates/sdk/runtime/issue.js";
import { build, modelOf, object, string } from "./support/build.js";

const { exports: v } = build(
  modelOf({
    Note: object(
      { id: string, size: { type: "number" }, tag: { type: "string", minLength: 2, maxLength: 2 } },
      ["id"],
    ),
    Notes: { type: "array", items: refTo("Note") },
    Flags: { type: "object", additionalProperties: { type: "boolean" }, minProperties: 1 },
    Shape: {
      anyOf: [
        refTo("Circle"),
        object({ kind: { const: "box" }, side: { type: "number" } }),
        { type: "null" },
      ],
    },
    Circle: object({ kind: { const: "circle" }, radius: { type: "number", exclusiveMinimum: 0 } }),
    Content: {
      anyOf: [object({ text: string }), object({ blob: { type: "string", format: "base64" } }), string],
    },
    Board: { type: "object", additionalProperties: refTo("Note") },
    Named: { anyOf: [refTo("Circle"), refTo("Dot")] },
    Dot: object({ kind: { const: "dot" } }),
    Pen: {
      anyOf: [
        object({ kind: { enum: ["ink", "gel"] }, size: { type: "number", minimum: 0, maximum: 9 } }),
        object({ kind: { const: "lead" }, size: false }, []),
      ],
    },
    Tree: object({ children: { type: "array", items: refTo("Tree") } }),
    Overlap: {
      anyOf: [object({ next: refTo("Overlap"), a: string }, ["a"]), object({ next: refTo("Overlap") }, [])],
    },
    Order: object({ picked: {}, menu: { type: "array", items: object({ id: string }) } }, [], {
      "x-within": [{ each: ["picked", "[]"], among: ["menu", "[]", "id"], expected: "a dish on the menu" }],
    }),
  }),
);
const messages = (issues) => issues.map((issue) => issue.message);
const wrapped = (levels, wrap, core) => Array.from({ length: levels }).reduce(wrap, core);

describe("what counts as data", () => {
  test("inherited keys do not, but own keys of any object do", () => {
    expect(v.isNote(Object.create({ id: "a" }))).toBe(false);
    expect(v.isNote(Object.assign(Object.create({ size: "big" }), { id: "a" }))).toBe(true);
    expect(v.isNote(Object.assign(Object.create(null), { id: "a", constructor: 1 }))).toBe(true);
    expect(v.isFlags(Object.assign(Object.create({ x: 1 }), { y: true }))).toBe(true);
  });

  test("an inherited tag picks no arm, and an inherited entry spoils no dictionary", () => {
    expect(v.isNamed(Object.create({ kind: "dot" }))).toBe(false);
    expect(v.isShape(Object.assign(Object.create({ kind: "box" }), { side: 1 }))).toBe(false);
    expect(v.isPen(Object.create({ kind: "ink" }))).toBe(true);
    expect([Object.create({ a: {} }), { a: {} }].map(v.isBoard)).toEqual([true, false]);
  });

  test("nor do keys that something put on Object.prototype", () => {
    Object.assign(Object.prototype, { id: "a", size: "big" });
    const verdicts = [v.isNote({}), v.isNote({ id: "a" }), v.isFlags({ y: true })];
    delete Object.prototype.id;
    delete Object.prototype.size;
    expect(verdicts).toEqual([false, true, true]);
  });

  test("a key that holds undefined is absent", () => {
    expect(v.isNote({ id: "a", size: undefined })).toBe(true);
    expect(v.isNote({ id: undefined })).toBe(false);
    expect(v.isFlags({ x: undefined, y: true })).toBe(true);
    expect(v.isFlags({ x: undefined })).toBe(false);
  });

  test.each([NaN, Infinity, 1n, "1"])("%s is no number", (size) => {
    expect(v.isNote({ id: "a", size })).toBe(false);
  });

  test("lengths count code points", () => {
    expect(["😀", "😀😀", "ab", "abc"].map((tag) => v.isNote({ id: "a", tag }))).toEqual([
      false,
      true,
      true,
      false,
    ]);
  });
});

describe("issues", () => {
  test("every fault is listed with its path", () => {
    expect(messages(v.checkNotes([{ id: "a" }, { size: "big" }, 1]))).toEqual([
      "[1].id: expected a string",
      "[1].size: expected a number",
      "[2]: expected an object",
    ]);
  });

  test.each([
    ["Shape", { kind: "circle", radius: 0 }, "radius: expected a positive number (closest: Circle)"],
    ["Shape", { kind: "box" }, 'side: expected a number (closest: { kind: "box" })'],
    ["Shape", { kind: "star" }, 'kind: expected "circle" or "box"'],
    [
      "Pen",
      { kind: "gel", size: 10 },
      'size: expected a number from 0 to 9 (closest: { kind: "ink" | "gel" })',
    ],
    ["Pen", { size: 1 }, 'size: expected this key to be absent (closest: { kind: "lead" })'],
    ["Shape", 1, "expected an object or null"],
    ["Content", { blob: "!" }, "blob: expected base64 text (closest: { blob })"],
    ["Content", [], "expected an object or a string"],
    ["Flags", { "a\n\u001b": 1 }, '["a\\n\\u001b"]: expected a boolean'],
    ["Order", { picked: ["a", "b"], menu: [{ id: "a" }] }, "picked[1]: expected a dish on the menu"],
    ["Order", { picked: "a", menu: [] }, "picked: expected a dish on the menu"],
  ])("%s of %j", (type, value, message) => {
    expect(messages(v[`check${type}`](value))).toEqual([message]);
  });

  test("a path is spelt the same whatever the key", () => {
    const keys = ["a", "Zz", "a1", "_a", "1", "", "@", "[", "é", "a b", "a".repeat(30), "a".repeat(90)];
    const issues = v.checkBoard(Object.fromEntries(keys.map((key) => [key, {}])));
    expect(issues).toHaveLength(keys.length);
    expect(issues).toEqual(issues.map(({ path, expected }) => issueAt(path, expected)));
  });

  test("a rule across fields holds when a side is absent", () => {
    expect([{ picked: "a" }, { menu: [] }].every(v.isOrder)).toBe(true);
  });

  test("the list stops at 50, and so does the reading", () => {
    const endless = [];
    endless.length = 2 ** 32 - 1;
    expect(v.checkNotes(endless)).toHaveLength(50);
  });
});

describe("no value makes a check throw or hang", () => {
  test("a recursive type goes 256 levels deep", () => {
    const tree = (levels) => wrapped(levels - 1, (child) => ({ children: [child] }), { children: [] });
    expect(v.isTree(tree(256))).toBe(true);
    expect(v.isTree(tree(257))).toBe(false);
    expect(v.checkTree(tree(100_000))).toMatchObject([{ expected: "at most 256 levels of nesting" }]);
  });

  test("a circular value is invalid", () => {
    const tree = { children: [] };
    tree.children.push(tree, tree);
    expect(v.checkTree(tree)).toHaveLength(50);
  });

  test("overlapping recursive arms do not multiply the work", () => {
    const chain = (core) => wrapped(200, (next) => ({ next }), core);
    expect(v.isOverlap(chain({}))).toBe(true);
    expect(v.checkOverlap(chain(1))[0].path).toHaveLength(200);
  });

  test("a value that throws when read is invalid, and leaves no trace", () => {
    const { proxy, revoke } = Proxy.revocable({}, {});
    revoke();
    for (let count = 0; count < 300; count++) expect(v.isTree({ children: [proxy] })).toBe(false);
    expect(messages(v.checkNote(proxy))).toEqual(["expected data that can be read"]);
    expect(v.isTree({ children: [] })).toBe(true);
  });
});
