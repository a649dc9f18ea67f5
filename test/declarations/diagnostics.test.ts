import { describe, expect, it } from "vitest";
import { read } from "./support.js";

const chain = (length, link) => Array.from({ length }, (_, index) => link(index, index + 1)).join("\n");
const codesOf = ({ diagnostics }) => [...new Set(diagnostics.map(({ code }) => code))];

describe("TypeScript that is no JSON", () => {
  it.each([
    "Date",
    "Date[] | null",
    "Promise<B>",
    "bigint",
    "1n",
    "1e999",
    "never",
    "undefined[]",
    "[...B[], 1]",
    "Record<string>",
    "Record<`x-${string}`, 1>",
    "Exclude<Date, null>",
    "typeof nothing",
    "Nope",
  ])("warns at a field of type %s, and still checks the rest", (type) => {
    const { types, problems, unread } = read(
      `interface A {\n at: ${type}; id: string }\ntype B = { b: 1 }\ntype C = A[]`,
    );
    expect(Object.keys(types)).toEqual(["A", "B", "C"]);
    expect(types.A).toEqual({
      type: "object",
      properties: { at: {}, id: { type: "string" } },
      required: ["at", "id"],
    });
    expect(problems).toEqual([expect.stringMatching(/^2: warning (unsupported|missing)-type/)]);
    expect(unread).toMatchObject([{ type: "A", path: ["at"] }]);
  });

  it.each(["run(): void", "run: () => void", "[key]: 1"])("does not require the member %s", (member) => {
    const { types, problems } = read(`interface A { ${member}; id: 1 }`);
    expect(types.A.required).toEqual(["id"]);
    expect(problems).toEqual(["1: warning unsupported-type"]);
  });

  it.each(["interface A extends Nope { id: 1 }", "type A = Nope & { id: 1 }"])(
    "reads %s without its base",
    (text) => {
      const { types, problems } = read(text);
      expect(types.A.required).toEqual(["id"]);
      expect(problems).toEqual(["1: warning missing-type"]);
    },
  );

  it.each(["type A = Date", "type A<T> = T[]", "interface string {}"])("leaves out %s", (text) => {
    expect(read(text)).toMatchObject({ declarations: [], problems: ["1: warning unsupported-type"] });
  });

  it("frees the fields that need a type which is left out, though MCP has one of that name", () => {
    const { types, unread } = read("type Icon = () => void; type A = Icon[]; type B = { a: A; id: 1 }");
    expect(types).toEqual({ B: expect.objectContaining({ properties: { a: {}, id: expect.anything() } }) });
    expect(unread.map(({ type, path }) => [type, ...path].join("."))).toEqual(["Icon", "A", "B.a"]);
  });

  it("gives what is unread a fingerprint that follows its text, and not its layout", () => {
    const of = (type) => read(`interface A { a: ${type} }`).unread[0].fingerprint;
    expect(of("Map<1,2>")).toBe(of("Map<1,\n 2>"));
    expect(of("Map<1,2>")).not.toBe(of("Map<1,3>"));
  });
});

describe("slips", () => {
  it.each([
    "interface A { a: “x”; b?: ‘y’ }",
    'interface A { a: “x"; b?: "y” } // it’s fine',
    "interface A {\n  a: 'x';\n- b: 1;\n+ /** New. */\n+ b?: 'y';\n}",
    "interface A { a: 'x' b?: 'y' }",
    "interface A { ...Base, a: 'x', b?: 'y' }",
    "interface A {\n ...\n a: 'x'\n b?: 'y'\n … other fields\n}",
  ])("reads through those of %j, with a warning", (text) => {
    const { types, diagnostics } = read(text);
    expect(types.A).toMatchObject({ properties: { a: { const: "x" }, b: { const: "y" } }, required: ["a"] });
    expect(diagnostics).toMatchObject([{ code: "repaired-typescript", severity: "warning" }]);
  });

  it("takes an ellipsis among alternatives for any value", () => {
    expect(read("type A = 1 | ...;").types.A.anyOf).toContainEqual({});
  });

  it.each([
    [["// Before\ntype A = 1", "type A = 2"], 2],
    [["type A = 1\n\n// After:\n\ntype A = 2"], 2],
    [["type A = 1", "// Before\ntype A = 2"], 1],
    [["type A = 1", "type A = 2"], 1],
    [["type A = { a: 1 }", "type A = { a: 1; b: 1 }"], { required: ["a", "b"] }],
    [["type A = { a: 1; b: 1 }", "type A = { a: 1 }"], { required: ["a", "b"] }],
  ])("of %j keeps %j", (texts, kept) => {
    const { types, diagnostics } = read(...texts);
    expect(types.A).toMatchObject(typeof kept === "number" ? { const: kept } : kept);
    expect(diagnostics).toMatchObject([{ code: "restated-type", severity: "warning" }]);
  });

  it.each(["limit?: number;\ncursor: string", '"a/b": { c: 1 }', "{ id: 1, params: { a?: string } }"])(
    "warns of the fragment %j",
    (text) => expect(read(text).problems).toEqual(["1: warning pseudo-code"]),
  );
});

describe("mistakes", () => {
  it.each([
    ["interface A {\n a: string\n b: }", ["3: warning broken-typescript"]],
    ["interface A {\n a: string", ["2: warning broken-typescript"]],
    ["interface {\n a: string }", ["1: warning broken-typescript"]],
    ['declare module "a" { interface A {} }', ["1: warning unread-statement"]],
    ["type A = string number", ["1: warning broken-typescript"]],
    [
      "type A = {\n a: Nope,\n b: MCP.Nope }\ntype B = A",
      ["2: warning missing-type", "3: warning missing-type"],
    ],
    ["type A = Pick<{ a: 1 }, 'b'>", ["1: warning missing-property"]],
    ["type A = { a: 1,\n 'a': 2 }", ["2: warning duplicate-property"]],
    ["type A = 1\ntype A = 2", ["2: warning restated-type"]],
    ["type A = { a: 1, b: 1 }\n/** Again. */ export type A = {a: 1; b: 1}", ["2: warning repeated-type"]],
    ["type A = A", ["1: warning circular-type"]],
    ["type A = B | null\ntype B = A & {a: 1}", ["1: warning circular-type", "2: warning dependent-type"]],
    ["interface A extends A {}", ["1: warning unsupported-type"]],
  ])("reports %j", (text, problems) => expect(read(text).problems).toEqual(problems));
});

describe("blocks that are not plain declarations", () => {
  it.each([
    "const app = new App();\nawait app.connect();",
    "import { type A } from 'a';\nrun(...)",
    "const view = <div>type A</div>",
    "",
  ])("passes over the sample %j", (text) =>
    expect(read(text)).toMatchObject({ declarations: [], problems: [] }),
  );

  it.each(["show({ a: 1 });", "const View = (props: Props) => <p>{props.a}</p>"])(
    "takes no type from a block that goes on with %s",
    (code) => {
      expect(read(`interface Props { a: Local }\n${code}`)).toMatchObject({
        declarations: [],
        problems: ["1: warning type-in-sample"],
      });
    },
  );

  it("reads declarations beside imports and plain data", () => {
    const { types, problems } = read(
      "import type { Icon } from 'mcp';\ntype A = Icon;\nconst a: A = { src: '' };",
    );
    expect(Object.keys(types)).toEqual(["A"]);
    expect(problems).toEqual(["3: warning unread-statement"]);
  });
});

describe("limits", () => {
  it.each([
    ["objects", `type A = ${"{ a: ".repeat(5000)}1${" }".repeat(5000)}`],
    ["parentheses", `type A = ${"(".repeat(50_000)}`],
    ["type arguments", `type A = ${"Array<".repeat(5000)}1${">".repeat(5000)}`],
    ["arrays", `type A = 1${"[]".repeat(50_000)}`],
    ["operators", `type A = ${"readonly ".repeat(50_000)}1[]`],
    [
      "type arguments that double",
      `${chain(40, (a, b) => `type G${b}<V> = G${a}<[V, V]>`)}\ntype G0<V> = V; type T = G40<1>`,
    ],
    ["aliases", `${chain(3000, (a, b) => `type A${a} = A${b}`)}\ntype A3000 = 1`],
    ["bases, first to last", `interface A0 {}\n${chain(3000, (a, b) => `interface A${b} extends A${a} {}`)}`],
    [
      "bases, last to first",
      `${chain(3000, (a, b) => `interface A${a} extends A${b} {}`)}\ninterface A3000 {}`,
    ],
    [
      "doublings",
      `type A0 = {}\n${chain(60, (a, b) => `type A${b} = { a: Partial<A${a}>, b: Partial<A${a}> }`)}`,
    ],
  ])("refuses too many %s", (_, text) => expect(codesOf(read(text))).toContain("type-too-large"));

  it("reads 90 levels, and takes no comparison or comment for nesting", () => {
    const deep = `type A = ${"{ a: ".repeat(90)}1${" }".repeat(90)} // ${"(".repeat(200)}`;
    expect(read(deep, "if (a < b) run(a < c);\n".repeat(200)).problems).toEqual([]);
  });
});
