import { expect, it } from "vitest";
import { refTo } from "../../generator/schema/schema.js";
import { read } from "../declarations/support.js";
import { emit, modelOf, typeErrors } from "./support.js";

const folder = "sdk/src/acme/types";
const withoutHeader = (text) => text.slice(text.indexOf("\n") + 1).trim();

it("emits each type with its docs, indented and without needless brackets", async () => {
  const { types } = read(`
    /** Non-blank. */
    type Id = string;
    type Change = { /** @maxLength 9 */ id: Id; tags?: ("a" | "b")[] } & (
      // Replaces the text.
      | { kind: "set"; /** @pattern ^a */ lines: string[]; from?: never }
      | { kind: "move"; /** @default [0] \n @deprecated */ to: [number, number?] }
      | null
    );`);
  expect(withoutHeader((await emit(modelOf(types))).get(`${folder}/_shared.ts`))).toBe(`/** Non-blank. */
export type Id = string;

/** - \`kind: "set"\`: Replaces the text. */
export type Change = {
  /**
   * Must be a string of at most 9 characters.
   */
  id: Id;
  tags?: ("a" | "b")[];
} & ({
  kind: "set";
  /**
   * Each item must be a string that matches /^a/.
   */
  lines: string[];
  from?: never;
} | {
  kind: "move";
  /**
   * @default [0]
   * @deprecated
   */
  to: [number, number?];
} | null);`);
});

it("gives each extension a file, and each type its place, platforms and link", async () => {
  const model = modelOf(read("type Pin = { icon: Icon }").types, {
    link: "https://example.com/spec",
    sections: [{ id: "pins", title: "Pins", anchor: "pins-1" }],
    extensions: [{ name: "pinBoard", support: { web: "supported", tv: "planned", car: "supported" } }],
    tables: [
      { platforms: true, columns: ["Web", "TV", "Car"].map((title) => ({ id: title.toLowerCase(), title })) },
    ],
    slots: [{ id: 'result:acme/list _meta["acme/pin"]', carrier: "result:acme/list", schema: refTo("Pin") }],
    operations: [{ id: "acme/pin", kind: "request", params: refTo("Pin") }],
  });
  Object.assign(model.types[0], { extension: "pinBoard", section: "pins" });
  const files = await emit(model);
  expect(withoutHeader(files.get(`${folder}/index.ts`))).toBe(
    'export type * from "./_shared.js";\nexport type * from "./pin-board.js";',
  );
  expect(withoutHeader(files.get(`${folder}/pin-board.ts`))).toBe(`import type { Icon } from "./_shared.js";

/**
 * The value of \`_meta["acme/pin"]\` in the result of \`acme/list\`.
 * The params of \`acme/pin\`.
 *
 * Supported on Web, Car. Planned for TV.
 *
 * @see https://example.com/spec#pins-1
 */
export type Pin = {
  icon: Icon;
};`);
});

it("compiles with awkward names, keys and comments, and with no types at all", async () => {
  const { types, problems } = read(`
    // accepts */* and then */ throw 1; /*
    interface Record { "__proto__": Array; "a\\"b\\n": "*/\\u2028"; new: 1; $ref: 1; $id: 1; "key:a": 1; tsType: 1; "[k: string]": 1; "": Record<string, Record> }
    // @ts-expect-error
    type Array = Promise[];
    type Promise = { kebab_case: t0; Types: Types };
    type t0 = "\${x}"; type Types = 1; type größe_2 = {};`);
  const use = `import type { Record, größe_2 } from "./${folder}/index.js";
    import type {} from "./sdk/src/empty/types/index.js";
    export const found = (record: Record): "\${x}" | undefined => record.__proto__[0]?.kebab_case;
    export const empty: größe_2 = {};`;
  const files = await emit(modelOf(types), modelOf({}, { name: "empty" }));
  expect(problems).toEqual([]);
  expect(files.get(`${folder}/_shared.ts`)).toContain("/** accepts *\\/* and then *\\/ throw 1; /* */");
  expect(typeErrors([...files, ["use.ts", use]])).toBe("");
});

it("lets the keys of an inferred object be read, and shows what a refinement requires", async () => {
  const model = modelOf({
    Open: { type: "object" },
    Strict: { allOf: [refTo("Open"), { type: "object", required: ["a"] }] },
  });
  for (const type of model.types) type.origin = "example";
  expect(withoutHeader((await emit(model)).get(`${folder}/_shared.ts`))).toBe(
    "export type Open = {\n  [k: string]: unknown;\n};\n\nexport type Strict = Open & {\n  a: unknown;\n};",
  );
});
