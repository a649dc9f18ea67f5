import { describe, expect, it } from "vitest";
import { readTypeExpression } from "../../generator/declarations/index.js";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { accepts } from "../../generator/schema/accepts.js";
import { refTo } from "../../generator/schema/schema.js";
import { block, read, readBlocks } from "./support.js";

const string = { type: "string" };
const number = { type: "number" };
const object = (properties, ...required) => ({
  type: "object",
  properties,
  ...(required.length && { required }),
});
const base = "interface Base { id: string; size?: number }\ntype Key = 'a' | 'b';\n";

describe("the TypeScript subset", () => {
  it.each([
    ["unknown", {}],
    ["any", {}],
    ["object", { type: "object" }],
    ["{}", { type: "object" }],
    ["-1.5", { type: "number", const: -1.5 }],
    ["0x10", { type: "number", const: 16 }],
    ["`a`", { type: "string", const: "a" }],
    ["true | false", { type: "boolean" }],
    ["'a' | ('b' | 'a')", { type: "string", enum: ["a", "b"] }],
    ["'a' | 1", { enum: ["a", 1] }],
    ["'a' | null | 'b'", { anyOf: [{ type: "string", enum: ["a", "b"] }, { type: "null" }] }],
    ["'a' | (string & {})", { anyOf: [{ type: "string", const: "a" }, string] }],
    ["readonly string[]", { type: "array", items: string }],
    ["ReadonlyArray<Base>", { type: "array", items: refTo("Base") }],
    ["[]", { type: "array", maxItems: 0 }],
    ["[string, number?]", { type: "array", prefixItems: [string, number], minItems: 1, maxItems: 2 }],
    ["[a: string, ...b: number[]]", { type: "array", prefixItems: [string], minItems: 1, items: number }],
    ["{ 'a/b': string; readonly 1?: number }", object({ "a/b": string, 1: number }, "a/b")],
    ["{ a?: never; b: string | undefined }", object({ a: false, b: string })],
    ["{ [key: string]: number }", { type: "object", additionalProperties: number }],
    ["Record<string, unknown>", { type: "object", additionalProperties: {} }],
    ["Record<string, never>", { type: "object" }],
    ["Record<Key, number>", object({ a: number, b: number }, "a", "b")],
    ["Partial<Record<Key, number>>", object({ a: number, b: number })],
    ["Partial<Base | null>", { anyOf: [object({ id: string, size: number }), { type: "null" }] }],
    ["Required<Base>", object({ id: string, size: number }, "id", "size")],
    ["Pick<Base & { x: string }, 'id' | 'x'>", object({ id: string, x: string }, "id", "x")],
    ["Omit<Base, 'id'>", object({ size: number })],
    ["Pick<MCP.Icon, 'src'>", object({ src: string }, "src")],
    [
      "Base & ({ a: string } & Icon)",
      { allOf: [refTo("Base"), object({ a: string }, "a"), refTo("MCP.Icon")] },
    ],
    ["{ next?: T }", object({ next: refTo("T") })],
  ])("reads %s", (text, schema) => {
    const { types, problems } = read(`export type T = ${text};`, base);
    expect(problems).toEqual([]);
    expect(types.T).toEqual(schema);
  });

  it("keeps a reference to a base, and flattens only to override", () => {
    const { types } = read(
      `${base} interface A extends Base { a: string } interface B extends A { size: 1 }`,
    );
    expect(types.A).toEqual({ allOf: [refTo("Base"), object({ a: string }, "a")] });
    expect(types.B).toEqual(
      object({ id: string, size: { ...number, const: 1 }, a: string }, "id", "size", "a"),
    );
  });

  it("treats __proto__ and constructor as ordinary names", () => {
    const { types } = read("type constructor_ = Omit<{ __proto__: string; constructor: 1 }, 'constructor'>");
    expect(Object.keys(types.constructor_.properties)).toEqual(["__proto__"]);
    expect(accepts(types.constructor_, JSON.parse('{"__proto__": 3}'), new Map())).toBe(false);
  });

  it("resolves a name to the document, then to known types, then to MCP", () => {
    const known = new Map([
      ["Icon", object({ a: string, b: string })],
      ["Tool", number],
    ]);
    const text = "type Tool = string; type T = [Tool, Icon, MCP.Icon, Role, Pick<Icon, 'a'>]";
    expect(readBlocks([block(text)], { known }).types.T.prefixItems).toEqual([
      ...["Tool", "Icon", "MCP.Icon", "MCP.Role"].map(refTo),
      object({ a: string }),
    ]);
  });

  it("lets a spec name a type Record and still use the built-in", () => {
    const { types } = read("interface Record { a: string } type T = Record<string, Record>");
    expect(types.T).toEqual({ type: "object", additionalProperties: refTo("Record") });
  });

  it("gives each declaration's place and leading comment", () => {
    const at = { ...block("").at, line: 10, column: 3 };
    const [declaration] = readBlocks([
      { ...block("/** `a/b` params. */\n export type A = 1"), at },
    ]).declarations;
    expect(declaration).toMatchObject({ name: "A", comment: "`a/b` params.", at: { line: 11, column: 4 } });
  });
});

describe("inline types", () => {
  const inline = (text) => {
    const reporter = new Reporter();
    const schema = readTypeExpression(text, block(text).at, reporter, new Map([["Known", string]]));
    return schema ?? reporter.diagnostics.map(({ code, at }) => `${at.column} ${code}`);
  };

  it.each([
    ["{ a: Known }", object({ a: refTo("Known") }, "a")],
    ["MCP.Icon", refTo("MCP.Icon")],
    ["{ a: Nothing }", ["6 missing-type"]],
    ["tools/call", ["1 broken-typescript"]],
    ["string; run()", ["1 broken-typescript"]],
    ["", ["1 broken-typescript"]],
    ["() => void", ["1 unsupported-type"]],
  ])("reads %j", (text, result) => expect(inline(text)).toEqual(result));
});
