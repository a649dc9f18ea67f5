import { describe, expect, it } from "vitest";
import { accepts } from "../../generator/schema/accepts.js";
import { refTo } from "../../generator/schema/schema.js";
import { coreDefinitions } from "../../generator/spec/core-schema.js";
import { block, read, readBlocks } from "./support.js";

const base = `
  /** @minLength 2 */ type Id = string;
  interface Note { id: Id; /** @minimum 1 */ size?: number; tags: ("a" | "b")[] }
  type Key = "a" | "b" | "c";`;
const note = { id: "n1", tags: ["a"] };

function expectVerdicts({ types, problems }, valid, invalid) {
  expect(problems).toEqual([]);
  const definitions = new Map([...coreDefinitions(), ...Object.entries(types)]);
  const passes = (value) => accepts(refTo("T"), value, definitions);
  expect([...valid, ...invalid].filter(passes)).toEqual(valid);
}

describe("computed types", () => {
  it.each([
    ['enum T { A = "a", B = "b" }', ["a", "b"], ["A", 0]],
    ["enum T { A, B, C = 1 << 3 }", [0, 1, 8], [2, "A"]],
    ['const enum E { A = "a", B = "b" } type T = E.B', ["b"], ["a"]],
    ["enum E { A = 'a' } type T = `${E}!` | keyof typeof E", ["a!", "A"], ["a"]],
    ["interface Page<V> { items: V[] } type T = Page<Note>", [{ items: [note] }], [{ items: [{}] }, {}]],
    ["interface Page<V> { items: V[] } type T = Page<Id>", [{ items: ["ab"] }], [{ items: ["a"] }]],
    ["interface Box<V> { v: V } interface T extends Box<Box<1>> {}", [{ v: { v: 1 } }], [{ v: 1 }]],
    ["interface T<V = string> { v: V }", [{ v: "" }], [{ v: 1 }]],
    ["type Opt<V> = V | undefined; type T = { a: Opt<1> }", [{}, { a: 1 }], [{ a: 2 }]],
    [
      "interface Tree<V> { v: V; kids?: Tree<V>[] } type T = Tree<Id>",
      [{ v: "ab", kids: [{ v: "cd" }] }],
      [{ v: "ab", kids: [{ v: "c" }] }],
    ],
    ['type T = Exclude<Key, "a">', ["b", "c"], ["a"]],
    ["type T = Exclude<Id | null, null>", ["ab"], ["a", null]],
    ["type T = Extract<Note | Key, object>", [note], ["a", { ...note, id: "n" }]],
    ['type T = NonNullable<Note["size"]>', [1], [0, null]],
    ['type T = Note["id"]', ["ab"], ["a", 1]],
    ['type T = Note["tags"][number]', ["a"], ["c", ["a"]]],
    ["type T = keyof Note", ["id", "size"], ["other"]],
    ["type T = `note://${string}`", ["note://", "note://a\nb"], ["a note://", "note:/"]],
    ["type T = `${string}.${string}/v${number}`", ["a.b/v1.5"], ["ab/v1", "a.b/vx"]],
    ["type T = `on${Capitalize<Key>}`", ["onA"], ["ona"]],
    ["const CODE = -32022; type T = { code: typeof CODE }", [{ code: -32022 }], [{ code: 1 }]],
    ["const ALL = ['x', 'y'] as const; type T = (typeof ALL)[number]", ["x", "y"], ["z"]],
    ["const KEY = 'a/b'; interface T { [KEY]: 1 }", [{ "a/b": 1 }], [{ KEY: 1 }]],
    ["type T = { [K in keyof Note]?: Note[K] }", [{}, { size: 1 }], [{ size: 0 }, { id: "a" }]],
    ["type T = { [K in keyof Note]-?: boolean }", [{ id: true, size: true, tags: false }], [{ id: true }]],
    ["type Many<V> = V extends string ? V[] : V; type T = Many<'a' | 1>", [["a"], 1], ["a", [1]]],
    [
      "type Deep<V> = { [K in keyof V]?: Deep<V[K]> }; interface L { n: 1; next: L } type T = Deep<L>",
      [{}, { next: { next: {} } }],
      [{ next: { next: { n: 2 } } }],
    ],
    ["type Pair = [1, 2]; type T = [0, ...Pair]", [[0, 1, 2]], [[0, 1]]],
    ["type T = Partial<[1, 2]>", [[], [1, 2]], [[2]]],
    ["interface T { a: 1; patch?: Partial<T> }", [{ a: 1, patch: {} }], [{ a: 1, patch: { a: 2 } }]],
    ["type T = Record<number, 1>", [{ 0: 1 }], [{ 0: 2 }]],
    ['type T = string & { __brand: "UserId" }', ["u"], [1, {}]],
    ['type Brand<V, B> = V & { __brand: B }; type T = Brand<Id, "User">', ["ab"], ["a"]],
    ["declare const tag: unique symbol; type T = number & { [tag]: true }", [1], ["1"]],
    ["declare const tag: unique symbol; type T = { a: 1; [tag]: true }", [{ a: 1 }], [{}]],
    ["type T = Exclude<MCP.Role, 'user'>", ["assistant"], ["user"]],
    ["type T = Extract<ContentBlock, { type: 'text' }>", [{ type: "text", text: "" }], [{ type: "text" }]],
    ["type T = keyof Icon", ["src"], ["source"]],
    ["type T = { [K in keyof ImageContent]?: ImageContent[K] }", [{ data: "AAAA" }], [{ data: "!" }]],
    [
      "namespace Jobs { export type Id = 1; export type Job = { id: Id } } type T = Jobs.Job",
      [{ id: 1 }],
      [{ id: "ab" }],
    ],
    ["class T { a!: Id; b?: 1 }", [{ a: "ab" }], [{ a: "a" }, {}]],
    ["interface T { a: 1 } interface T { b: 2 }", [{ a: 1, b: 2 }], [{ a: 1 }, { b: 2 }]],
    ["interface Icon extends Icon { a: 1 } type T = Icon", [{ src: "", a: 1 }], [{ a: 1 }, { src: "" }]],
    ["type T = (/** @minLength 1 */ string)[]", [["a"]], [[""]]],
    ["type T = Record<string, /** @integer */ number>", [{ a: 1 }], [{ a: 0.5 }]],
    ["type T = Id & /** @maxLength 2 */ string", ["ab"], ["a", "abc"]],
    ["/** Positive integer. Use 0 to disable. */ type T = number", [0, 1], [0.5]],
    ["/** At least 5. Set to -1 for no limit. */ type T = number", [-1, 5], ["5"]],
    ["/** Non-empty name. Pass an empty string to clear it. */ type T = string", ["", "a"], [1]],
    ["/** Positive integer. @literal */ type T = number", [-0.5], ["1"]],
  ])("reads %s", (text, valid, invalid) => expectVerdicts(read(text, base), valid, invalid));

  const pairs = `
    /** @minimum 1 @integer */ type Count = number;
    /** @maxLength 3 */ type Short = string;
    /** @minItems 1 */ type Ids = Id[];
    type Either<V, A, B> = V extends "a" ? A : B;
    type Item<V> = V extends (infer U)[] ? U : never;
    type Data<V> = V extends { data: infer U } ? U : never;
    type Flat<V> = V extends (infer U)[] ? Flat<U> : V;
    type Nullable<V> = { [K in keyof V]: V[K] | null };
    type Deep<V> = V extends object ? { [K in keyof V]?: Deep<V[K]> } : V;
    interface Row { id: Id; label: string; /** @maxLength 3 */ code: Id; /** @maxItems 1 */ more: Id[] }
    type All = [Either<1, 1, 1>, Item<[1]>, Data<{ data: 1 }>, Flat<1>, Nullable<1>, Deep<1>]`;

  it.each([
    ['type T = Either<"a", Id, Count>', ["ab"], ["a", 1]],
    ['type T = Either<"b", Id, Count>', [1], [0, 1.5, "ab"]],
    ['type T = Either<"a", /** @maximum 2 */ number, null>', [2], [3]],
    ['type T = Either<"a", Id[], null>', [["ab"], []], [["a"]]],
    ["type T = Exclude<Id | string[], string[]>", ["ab"], ["a", []]],
    ['type T = Either<"a", Id, string[]>', ["ab"], ["a"]],
    ["type Of<V> = V extends Array<infer U> ? U : never; type T = Of<Ids>", ["ab"], ["a"]],
    ["type Head<V> = V extends [infer U, ...unknown[]] ? U : never; type T = Head<[Id, 1]>", ["ab"], ["a"]],
    ["type T = Item<Item<Id[][]>>", ["ab"], ["a"]],
    ["type T = [Id, string[]][0]", ["ab"], ["a"]],
    ["type T = [1, ...Id[]][2]", ["ab"], ["a"]],
    ["type T = [0, ...[Id, Count]]", [[0, "ab", 1]], [[0, "a", 1]]],
    ["type T = Item<Ids>", ["ab"], ["a"]],
    ["type T = Flat<Id[][]>", ["ab"], ["a"]],
    ["type T = Data<{ data: Id; other: Short }>", ["abcd"], ["a"]],
    ["type T = Ids[number]", ["ab"], ["a"]],
    ["type T = [Id, Count][1]", [1], [0]],
    ['type T = (Note | Row)["id"]', ["ab"], ["a"]],
    ['type T = NonNullable<Row["label"] | null>', [""], [null]],
    ["type T = { [K in keyof Note]?: Short }", [{ id: "a" }], [{ id: "abcd" }, { size: "abcd" }]],
    ["type T = { [K in keyof Note]?: string }", [{ id: "" }], [{ id: 1 }]],
    ["type T = Awaited<Promise<Id>>", ["ab"], ["a"]],
    [
      "type T = Parameters<(id: Id, count: Count) => void>",
      [["ab", 1]],
      [
        ["a", 1],
        ["ab", 0],
      ],
    ],
    ['type T = Omit<Note | Row, "size">', [{ id: "ab" }], [{ id: "a" }]],
    [
      "type T = Partial<Nullable<Row>>",
      [{ id: null }, { id: "ab", label: "", code: "abc", more: ["ab"] }],
      [{ id: "a" }, { code: "a" }, { code: "abcd" }, { more: ["a"] }, { more: ["ab", "ab"] }],
    ],
    [
      "type T = Deep<{ rows: Row[] }>",
      [{ rows: [{ more: ["ab"], label: "" }] }],
      [{ rows: [{ more: ["a"] }] }],
    ],
    [
      'type T = { a: Either<"a", Id[], 1>; b: Either<"a", Short[], 1> }',
      [{ a: ["abcd"], b: ["a"] }],
      [
        { a: ["a"], b: [] },
        { a: [], b: ["abcd"] },
      ],
    ],
    [
      "interface T { id: Id; old?: Exclude<T['id'], 1> }",
      [{ id: "ab", old: "ab" }],
      [{ id: "ab", old: "a" }],
    ],
    ['/** @minLength 2 */ type T = Either<"a", Id, Short>', ["abcd"], ["a"]],
    ['/** @literal */ type T = Either<"b", Id, string>', [""], [1]],
  ])("keeps the constraints in %s", (text, valid, invalid) =>
    expectVerdicts(read(text, base, pairs), valid, invalid),
  );

  it.each([
    ['type T = Either<"a", Id, Short>', "lost-constraint"],
    ['type T = Either<"b", Id, string>', "lost-constraint"],
    ["type T = `x-${Id}`", "lost-constraint"],
    ["type T = `${Count}px`", "lost-constraint"],
    ["type T = { [K in keyof Row as `x${K}`]: Row[K] }", "lost-constraint"],
    [
      "type N<V> = V extends object ? { [K in keyof V]: N<V[K]> | null } : V; interface L { id: Id; next: L } type T = N<L>",
      "lost-constraint",
    ],
    ["type T = Record<Id, 1>", "unchecked-keys"],
    ["type Uri = `x:${string}`; type T = { [key: Uri]: 1 }", "unchecked-keys"],
  ])("warns of the constraint that it can't keep in %s", (text, code) => {
    expect(read(text, base, pairs).problems).toEqual([`1: warning ${code}`]);
  });

  it("computes with known types", () => {
    const known = new Map(Object.entries(read(base).types));
    expect(readBlocks([block("type T = keyof Note")], { known }).types.T.enum.toSorted()).toEqual([
      "id",
      "size",
      "tags",
    ]);
  });

  it("refuses a generic type that never ends", () => {
    const { problems } = read("type N<V> = { a: N<V[]>; b: N<[V]> }; type T = N<1>");
    expect(problems).toEqual(["1: error type-too-large"]);
  });
});

describe("several files", () => {
  const files = (texts) =>
    readBlocks(
      Object.entries(texts).map(([file, text]) => ({
        ...block(text),
        at: { source: { file, text }, line: 1, column: 1 },
      })),
    );
  const tools = { "spec/my-tools.ts": "export type Tool = 1 | 2;\nexport function run() { return 1 }" };

  it.each([
    'import type { Tool } from "./my-tools"; type T = Tool',
    'import { Tool as Mine } from "./my-tools.js"; type T = Exclude<Mine, 3>',
    'import * as mine from "./my-tools"; type T = mine.Tool',
    'import * as mine from "./my-tools"; type T = Exclude<mine.Tool, 3>',
    "type T = Tool",
  ])("reads %s", (text) => expectVerdicts(files({ "spec/a.md": text, ...tools }), [1, 2], [3, {}]));

  it("takes no type of MCP for one that is imported from a file which is not there", () => {
    const { types, diagnostics } = files({
      "a.md": 'import type { Tool } from "./my-tools"; type T = { tool: Tool }',
    });
    expect(types.T.properties.tool).toEqual({});
    expect(diagnostics).toMatchObject([
      { code: "missing-type", message: expect.stringContaining("./my-tools") },
    ]);
  });

  it("takes an import from an MCP package for MCP's type", () => {
    const text = 'import { Role as R } from "@modelcontextprotocol/sdk/types.js"; type T = R';
    expect(files({ "a.md": text }).types.T).toEqual(refTo("MCP.Role"));
  });

  it("keeps apart two files' types of one name", () => {
    const { types, problems } = files({
      "a.ts": "type Item = 1; type A = Item",
      "jobs.ts": "type Item = 2; type B = Item",
    });
    expect([types.A, types.B]).toEqual([refTo("Item"), refTo("JobsItem")]);
    expect(problems).toEqual(["1: warning renamed-type"]);
  });
});
