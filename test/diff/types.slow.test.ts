import { describe, expect, test } from "vitest";
import { bumpOf } from "../../generator/diff/bump.js";
import { diffSpecs } from "../../generator/diff/index.js";
import { accepts } from "../../generator/schema/accepts.js";
import { refTo } from "../../generator/schema/schema.js";
import { coreDefinitions } from "../../generator/spec/core-schema.js";
import { brief, declaring, slot } from "./support/facts.js";

const diff = (old, next, rest) => diffSpecs(declaring(old, rest), declaring(next, rest));

// Apps write `Params` and read `Result`; hosts do the opposite.
describe.each([
  [
    "a field in one arm of a result becomes optional",
    'type Result = { ok: "y"; n: number } | { ok: "n"; n: number }',
    'type Result = { ok: "y"; n?: number } | { ok: "n"; n: number }',
    ["breaking changed Result.n [app]"],
  ],
  [
    "a union gains a variant",
    'type Params = { k: "a" } | { k: "b" }',
    'type Params = { k: "c" } | { k: "a" } | { k: "b" }',
    ["breaking changed Params [host]"],
  ],
  [
    "an enum loses a value",
    'type Params = { k: "a" | "b" }',
    'type Params = { k: "a" }',
    ["breaking changed Params.k [app]"],
  ],
  [
    "a field changes type",
    "type Params = { n: string }",
    "type Params = { n: number }",
    ["breaking changed Params.n [app,host]"],
  ],
  [
    "an inline union moves into a named type, reordered",
    'type Params = { v: { k: "a" } | { k: "b" } | null }',
    'type Params = { v: V }; type V = null | { k: "b" } | { k: "a" }',
    ["compatible added V []"],
  ],
  [
    "a type is renamed",
    "type Params = { v: V }; type V = { a: string }",
    "type Params = { v: W }; type W = { a: string }",
    ["breaking renamed V [imports]"],
  ],
  [
    "a type is renamed and changed",
    "type Params = { v: V }; type V = { a: string }",
    "type Params = { v: W }; type W = { a?: string }",
    ["breaking renamed V [imports]", "breaking changed W.a [host]"],
  ],
  [
    "two types swap places",
    "type Params = { v: V; w: W }; type V = { a: string }; type W = { a?: string }",
    "type Params = { v: W; w: V }; type V = { a: string }; type W = { a?: string }",
    ["breaking changed Params.v.a [host]", "breaking changed Params.w.a [app]"],
  ],
  [
    "a new optional field",
    "type Params = { a: 1 }",
    "type Params = { a: 1; b?: string }",
    ["compatible added Params.b []"],
  ],
  [
    "a new required param",
    "type Params = { a: 1 }",
    "type Params = { a: 1; b: string }",
    ["breaking added Params.b [app]"],
  ],
  [
    "a new required result",
    "type Result = { a: 1 }",
    "type Result = { a: 1; b: string }",
    ["breaking added Result.b [host]"],
  ],
  [
    "a required result is gone",
    "type Result = { a: 1; b: 2 }",
    "type Result = { a: 1 }",
    ["breaking removed Result.b [app,imports]"],
  ],
  [
    "an optional field is gone",
    "type Params = { a: 1; b?: 2 }",
    "type Params = { a: 1 }",
    ["breaking removed Params.b [imports]"],
  ],
  [
    "a shared type changes",
    "type Params = { v: V; w: V[] }; type Result = V | null; type V = { a: string }",
    "type Params = { v: V; w: V[] }; type Result = V | null; type V = { a?: string }",
    ["breaking changed V.a [app,host]"],
  ],
  [
    "a base type changes",
    "interface Params extends B { x: 1 }; type C = B & { y: 1 }; interface B { a: string }",
    "interface Params extends B { x: 1 }; type C = B & { y: 1 }; interface B { a?: string; b?: 1 }",
    ["breaking changed B.a [host]", "compatible added B.b []"],
  ],
  [
    "a shared type changes while its user is rewritten",
    'type Params = { k: "a" | "b"; v: V }; type V = "x"',
    'type Params = { k: "a"; v: V } | { k: "b"; v: V }; type V = "x" | "y"',
    ["breaking changed V [host]"],
  ],
  [
    "both arms change alike",
    'type Params = { k: "a"; on?: true } | { k?: "b"; on?: true }',
    'type Params = { k: "a"; on?: boolean } | { k?: "b"; on?: boolean }',
    ["breaking changed Params.on [host]"],
  ],
  [
    "a field outside an intersected union changes",
    "type Params = { id: string } & ({ a: 1 } | { b: 2 })",
    "type Params = { id?: string } & ({ a: 1 } | { b: 2 })",
    ["breaking changed Params.id [host]"],
  ],
  [
    "exclusive alternatives gain one",
    "type Params = { id: string } & ({ text: string } | { blob: string })",
    "type Params = { id: string } & ({ text: string } | { blob: string } | { url: string })",
    ["breaking changed Params [host]"],
  ],
  [
    "a recursive type changes",
    "type Result = { n: number; kids: Result[] }",
    "type Result = { n: number | null; kids: Result[] }",
    ["breaking changed Result.n [app]"],
  ],
  [
    "nothing says who sends a type",
    'type Lone = "a" | "b"',
    'type Lone = "a"',
    ["breaking changed Lone [app,server,host]"],
  ],
  [
    "a comment adds a constraint",
    "type Params = { a: string }",
    "type Params = {\n/** Non-blank name. */\na: string }",
    ["breaking changed Params.a [app]"],
  ],
  [
    "a default changes",
    "type Params = {\n/** Defaults to true. */\na?: boolean }",
    "type Params = {\n/** Defaults to false. */\na?: boolean }",
    ["review changed Params.a [app,host]"],
  ],
  [
    "a field is deprecated",
    "type Params = { a?: 1 }",
    "type Params = {\n/** @deprecated */\na?: 1 }",
    ["compatible deprecated Params.a []"],
  ],
  [
    "a type of MCP gives way to a wider one",
    "type Params = { c: MCP.TextContent[] }",
    "type Params = { c: MCP.ContentBlock[] }",
    ["breaking changed Params.c[] [host]"],
  ],
  [
    "a record's values narrow",
    "type Params = Record<string, unknown>",
    "type Params = Record<string, string>",
    ["breaking changed Params[*] [app]"],
  ],
  ["an arm is added that another covers", "type Params = string", 'type Params = string | "a"', []],
  [
    "only layout and order change",
    "type Params = { a: 1;\n// Two\nb: 2 }",
    "interface Params {\n/** Two. */\nb: 2; a: 1 }",
    [],
  ],
])("%s", (_, old, next, expected) => {
  test("gives the right findings", () => expect(brief(diff(old, next))).toEqual(expected));

  test("has a true witness for each break of the wire", () => {
    const sides = { old: declaring(old), new: declaring(next) };
    const changes = diffSpecs(sides.old, sides.new);
    const proven = changes.filter(({ witness, witnessOf, acceptedBy }) =>
      Object.entries(sides).every(([side, { types }]) => {
        const definitions = new Map([...coreDefinitions(), ...types.map((type) => [type.name, type.schema])]);
        const name = definitions.has(witnessOf) ? witnessOf : "V";
        return witness !== undefined && accepts(refTo(name), witness, definitions) === (side === acceptedBy);
      }),
    );
    expect(proven).toEqual(
      changes.filter(({ severity, kind }) => severity === "breaking" && kind !== "renamed"),
    );
  });
});

test("a witness is small and shows its own change", () => {
  const changes = diff(
    'type Params = { id: string; note?: string; items: ({ k: "a" } | { k: "b"; title: string })[] }',
    'type Params = { id: string; note?: 1; items: ({ k: "a" } | { k: "b";\n/** @deprecated */\ntitle?: string })[] }',
  );
  expect(changes.at(-1)).toMatchObject({
    subject: "Params.items[].title",
    message: 'Becomes optional and is deprecated, in `{ k: "b", … }`.',
    relation: "wider",
    acceptedBy: "new",
  });
  expect(changes.at(-1).witness).toEqual({ id: "a", items: [{ k: "b" }] });
});

test("what can't be decided is to review", () => {
  const [old, next] = ["^[0-9]+$", "^\\d+$"].map(
    (pattern) => `type Params = {\n/** @pattern ${pattern} */\na: string }`,
  );
  expect(diff(old, next)).toMatchObject([{ severity: "review", relation: "unknown", subject: "Params.a" }]);
});

test("direction flows from a slot through references", () => {
  const [old, next] = ['"a" | "b"', '"a"'].map(
    (modes) => `type Hint = { modes: Mode[] }; type Mode = ${modes}`,
  );
  expect(brief(diff(old, next, { slots: [slot({ schema: refTo("Hint") })] }))).toEqual([
    "breaking changed Mode [server]",
  ]);
});

test("an id follows the change, and not its surroundings", () => {
  const idOf = (before, to) =>
    diff(`${before} type Params = { a: 1 }`, `${before} type Params = { a: ${to} }`)[0].id;
  expect(idOf("type Other = 1;\n\n", "2")).toBe(idOf("", "2"));
  expect(idOf("", "3")).not.toBe(idOf("", "2"));
});

test.each([
  ["none", "type Params = { a: 1 }"],
  ["minor", "type Params = { a: 1; b?: 1 }"],
  ["major", "type Params = { a?: 1 }"],
])("the bump can be %s", (bump, next) => expect(bumpOf(diff("type Params = { a: 1 }", next))).toBe(bump));

describe("many fields that change alike", () => {
  const paramsOf = (count, field) =>
    `type Params = { ${Array.from({ length: count }, (_, index) => `f${index}${field}`).join("; ")} }`;

  test.each([
    [20, ": string", ": string | null"],
    [700, "?: string", "?: number"],
  ])("%i that go from %s to %s each get a finding and a witness", (count, old, next) => {
    const changes = diff(paramsOf(count, old), paramsOf(count, next));
    expect(changes.map(({ severity, witness }) => witness && severity)).toEqual(
      Array(count).fill("breaking"),
    );
  });

  test("too many required ones for a witness each are still proved to break", () => {
    const changes = diff(paramsOf(1500, ": string"), paramsOf(1500, ": number"));
    expect(changes.map(({ severity, witness }) => witness ?? severity)).toEqual(Array(1500).fill("breaking"));
  });

  test("so are those of a nested object, whose own change is told once", () => {
    const nested = (mark, field) => `${paramsOf(1500, field).replace("{", `{ inner${mark}: {`)} }`;
    const changes = diff(nested("?", ": string"), nested("", ": number"));
    expect(changes.map(({ severity }) => severity)).toEqual(Array(1501).fill("breaking"));
    expect(changes.filter(({ subject }) => subject === "Params.inner")).toHaveLength(1);
  });

  test("a rename and a new field are seen among them", () => {
    const [old, next] = [paramsOf(400, ": string"), paramsOf(400, ": number")];
    const changes = diff(old.replace("{", "{ id: 1;"), next.replace("{", "{ key: 1; more?: 2;"));
    const others = changes.filter(({ subject }) => !subject.startsWith("Params.f"));
    expect(others.map(({ severity, kind, subject }) => `${severity} ${kind} ${subject}`).sort()).toEqual([
      "breaking renamed Params.id",
      "compatible added Params.more",
    ]);
  });

  test("one change among many required fields keeps its witness", () => {
    const old = paramsOf(1500, ": string");
    const [change] = diff(old, old.replace("f7: string", "f7: number"));
    expect(Object.keys(change.witness)).toHaveLength(1500);
  });
});
