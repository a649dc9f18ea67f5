import { describe, expect, it } from "vitest";
import { read } from "./support.js";

const chain = (length, link) => Array.from({ length }, (_, index) => link(index, index + 1)).join("\n");
const codesOf = ({ diagnostics }) => [...new Set(diagnostics.map(({ code }) => code))];

describe("TypeScript outside the subset", () => {
  it.each([
    "() => void",
    "keyof B",
    "typeof b",
    "B['b']",
    "`a${string}`",
    "{ [K in 'a']: 1 }",
    "B extends 1 ? 1 : 2",
    "Promise<B>",
    "Date",
    "bigint",
    "1n",
    "1e999",
    "never",
    "undefined[]",
    "[...B[], 1]",
    "{ run(): void }",
    "{ [key]: 1 }",
    "{ [index: number]: 1 }",
    "{ untyped }",
    "Record<number, 1>",
    "Record<string>",
    "Pick<B | null, 'b'>",
    "Partial<A>",
  ])("leaves out a type with %s, and those that need it", (type) => {
    const { types, problems } = read(
      `interface A {\n a: ${type} }\ntype B = { b: 1 }\ntype C = A[]\ntype D = Partial<A>`,
    );
    expect(Object.keys(types)).toEqual(["B"]);
    expect(problems.toSorted()).toEqual([
      "2: warning unsupported-type",
      "4: warning dependent-type",
      "5: warning dependent-type",
    ]);
  });

  it.each(["enum A { B }", "type A<T> = T[]", "interface string {}"])("warns of %s", (text) => {
    expect(read(text)).toMatchObject({ declarations: [], problems: ["1: warning unsupported-type"] });
  });

  it("does not fall back to MCP's type of the same name", () => {
    expect(read("type Icon = () => void; type A = Icon[]").declarations).toEqual([]);
  });
});

describe("mistakes", () => {
  it.each([
    ["interface A {\n a: string\n b: }", ["3: warning broken-typescript"]],
    ["interface A {\n a: string", ["2: warning broken-typescript"]],
    ["interface {\n a: string }", ["1: warning broken-typescript"]],
    ["type A = string number", ["1: warning broken-typescript"]],
    [
      "type A = {\n a: Nope,\n b: MCP.Nope }\ntype B = A",
      ["2: warning missing-type", "3: warning missing-type"],
    ],
    ["type A = Pick<{ a: 1 }, 'b'>", ["1: warning missing-property"]],
    ["type A = { a: 1,\n 'a': 2 }", ["2: warning duplicate-property"]],
    ["type A = 1\ntype A = 2", ["2: warning restated-type"]],
    ["type A = { a: 1, b: 1 }\n/** Again. */ interface A { b: 1; a: 1 }", ["2: warning repeated-type"]],
    ["type A = A", ["1: warning circular-type"]],
    ["type A = B | null\ntype B = A & {a: 1}", ["1: warning circular-type"]],
    ["interface A extends A {}", ["1: warning circular-type"]],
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

  it("reads what is whole in a block with an ellipsis", () => {
    const { types, problems } = read("type A = 1;\ninterface B { b: 1; ... }");
    expect(Object.keys(types)).toEqual(["A"]);
    expect(problems).toEqual(["2: warning pseudo-code", "2: warning unsupported-type"]);
  });

  it("only warns of missing and conflicting types in a document with pseudo-code", () => {
    const { types, problems } = read(
      "{ id: 1, params: { a?: string } }",
      "type A = 1\ntype A = 2\ntype B = Nope",
    );
    expect(types).toEqual({ A: { type: "number", const: 1 } });
    expect(problems).toEqual([
      "1: warning pseudo-code",
      "2: warning restated-type",
      "3: warning unsupported-type",
    ]);
  });
});

describe("limits", () => {
  it.each([
    ["objects", `type A = ${"{ a: ".repeat(5000)}1${" }".repeat(5000)}`],
    ["parentheses", `type A = ${"(".repeat(50_000)}`],
    ["type arguments", `type A = ${"Array<".repeat(5000)}1${">".repeat(5000)}`],
    ["arrays", `type A = 1${"[]".repeat(50_000)}`],
    ["operators", `type A = ${"readonly ".repeat(50_000)}1[]`],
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
