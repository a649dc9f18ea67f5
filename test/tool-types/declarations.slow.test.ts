import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, it } from "vitest";
import { declarationsOf } from "../../host/src/types/declarations.js";
import { stateOf } from "../../host/src/types/types-file.js";
import { typeErrorsIn, typeScriptProject } from "../docs/support.js";
import { scratch } from "../support/scratch.js";
import { awkwardTools } from "./awkward-tools.js";

const tools = awkwardTools("other.json");

it("prints a file that a person can read", async () => {
  const tree = tools.find(({ name }) => name === "tree");
  const { text } = await declarationsOf([{ ...tree, description: "Grows a tree.", outputSchema: undefined }]);
  expect(text).toMatchInlineSnapshot(`
    "// Written by \`extgen-host types\` from the server's list of tools. Do not edit.
    import "@extgen/sdk/app";

    export interface ListedTools {
      /**
       * Grows a tree.
       */
      tree: {
        input: {
          name: string
          children?: TreeInput[]
        }
      }
    }

    export interface TreeInput {
      name: string
      children?: TreeInput[]
    }

    declare module "@extgen/sdk/app" {
      interface ServerTools extends ListedTools {}
    }
    "
  `);
});

it("gives the same file for tools in any order, with nothing in it that a terminal acts on", async () => {
  const { text } = await declarationsOf(tools);
  expect((await declarationsOf(tools.toReversed())).text).toBe(text);
  expect(text.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Zl}\p{Bidi_Control}]/u);
});

it("takes a file as current after a checkout on Windows", async () => {
  const { text } = await declarationsOf(tools);
  const folder = scratch({ "tools.d.ts": `\uFEFF${text.replaceAll("\n", "\r\n")}` });
  expect(await stateOf(join(folder, "tools.d.ts"), text)).toBe("current");
});

it("warns of a tool that is listed twice, and of a schema that is too deep", async () => {
  const deep = Array.from({ length: 200 }).reduce((a) => ({ type: "object", properties: { a } }), {});
  const { warnings } = await declarationsOf([tools[0], { ...tools[0], inputSchema: deep }]);
  expect(warnings).toEqual([expect.stringContaining("twice"), expect.stringContaining("64 levels")]);
});

const scalar = fc.constantFrom(null, true, 0, -1.5, "a", "");
const { schema } = fc.letrec((tie) => {
  const list = fc.array(tie("schema"), { minLength: 1, maxLength: 2 });
  const keywords = {
    type: fc.constantFrom("object", "array", "string", "integer", ["object", "null"], ["array", "number"]),
    properties: fc.dictionary(fc.constantFrom("a", "enum", "$ref", "key0"), tie("schema"), { maxKeys: 2 }),
    required: fc.subarray(["a", "enum"]),
    additionalProperties: tie("schema"),
    items: tie("schema"),
    prefixItems: list,
    minItems: fc.nat(2),
    anyOf: list,
    allOf: list,
    enum: fc.uniqueArray(scalar, { minLength: 1 }),
    description: fc.string(),
    $ref: fc.constantFrom("#", "#/$defs/a", "#/$defs/b"),
  };
  const some = fc
    .subarray(Object.keys(keywords), { maxLength: 3 })
    .chain((names) => fc.record(Object.fromEntries(names.map((name) => [name, keywords[name]]))));
  const leaf = fc.constantFrom(true, false, { type: "string" }, { type: "number" }, { $ref: "#/$defs/a" });
  return { schema: fc.oneof({ maxDepth: 3 }, leaf, some, some) };
});

it("compiles for random schemas, and takes each scalar that Ajv takes for a declared type", async () => {
  const schemas = fc
    .sample(fc.tuple(schema, schema, schema), { seed: 14, numRuns: 300 })
    .map(([value, a, b]) =>
      JSON.parse(JSON.stringify({ type: "object", properties: { value }, $defs: { a, b } })),
    );
  const { text } = await declarationsOf(
    schemas.map((inputSchema, index) => ({ name: `t${index}`, inputSchema })),
  );
  const ajv = new Ajv2020({ strict: false });
  // Without `type`, keywords of objects and arrays are taken to imply it, where Ajv lets any scalar pass.
  const implies = /"(?:properties|required|additionalProperties|items|prefixItems|\$ref)"/;
  const uses = schemas.flatMap(({ properties: { value } }, index) =>
    [null, true, 0, -1.5, "a"]
      .filter((given) => !implies.test(JSON.stringify(value)) && ajv.validate(value, given))
      .map((given) => `({ value: ${JSON.stringify(given)} }) satisfies ListedTools["t${index}"]["input"];`),
  );
  const folder = typeScriptProject();
  writeFileSync(join(folder, "tools.ts"), text + uses.join("\n"));
  expect(uses.length).toBeGreaterThan(100);
  expect(typeErrorsIn(folder)).toEqual([]);
});
