import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { refTo } from "../../generator/schema/schema.js";
import { coreDefinitions } from "../../generator/spec/core-schema.js";
import { documents } from "../declarations/arbitraries.js";
import { blocksOf, read, readBlocks } from "../declarations/support.js";
import { hasUpstream, readUpstream } from "../support/upstream.js";
import { emit, modelOf, mutual, typeErrors } from "./support.js";

/** The emitted types, the declarations that they came from, and a module that assigns each to the other. */
async function comparison(name, declarations, types) {
  const checks = [
    `import type * as Ours from "./sdk/src/${name}/types/index.js";`,
    `import type * as Theirs from "./${name}.js";`,
    ...Object.keys(types).map((type) => mutual(`Ours.${type}`, `Theirs.${type}`)),
  ];
  const files = await emit(modelOf(types, { name }));
  return [...files, [`${name}.ts`, declarations], [`${name}.check.ts`, checks.join("\n")]];
}

describe("each emitted type and its declaration are assignable to each other", () => {
  it.skipIf(!hasUpstream).each(["openai/current.md", "openai/previous.md", "mcp-apps/2026-01-26.mdx"])(
    "in %s",
    async (file) => {
      const { declarations, types } = readBlocks(blocksOf(readUpstream(file)));
      const texts = [...new Set(declarations.map(({ block }) => block.text))];
      // JSON has no undefined, so a key that may hold it is optional in our types.
      const onTheWire = (text) => text.replace(/Record<\w+, \w+ \| undefined>/g, "Partial<$&>");
      const source = [
        'import type * as MCP from "@modelcontextprotocol/server";',
        'import type { RequestId, ResourceLink } from "@modelcontextprotocol/server";',
        ...texts.map((text) => onTheWire(text).replace(/^(?=interface |type )/gm, "export ")),
      ];
      expect(declarations.length).toBeGreaterThan(9);
      expect(typeErrors(await comparison("spec", source.join("\n"), types))).toBe("");
    },
  );

  it("in generated documents", async () => {
    const texts = fc.sample(documents, { seed: 3, numRuns: 150 });
    const files = await Promise.all(
      texts.map((text, index) => comparison(`s${index}`, text, read(text).types)),
    );
    expect(typeErrors(files.flat())).toBe("");
  });

  it("and the comparison fails when they differ", async () => {
    const files = await comparison("spec", "export type A = { a?: 1 }", read("type A = { a: 1 }").types);
    expect(typeErrors(files)).toContain("not assignable");
  });
});

it("every MCP type compiles, and those that extensions carry are interchangeable with the official SDK's", async () => {
  const carried = [
    "ContentBlock",
    "TextContent",
    "ImageContent",
    "AudioContent",
    "ResourceLink",
    "EmbeddedResource",
    "Resource",
    "TextResourceContents",
    "BlobResourceContents",
    "Icon",
    "Annotations",
    "Role",
    "RequestId",
    "ToolAnnotations",
    "Implementation",
    "ResourceTemplateReference",
    "Prompt",
    "PromptMessage",
    "JSONValue",
  ];
  const checks = [
    'import type * as Ours from "./sdk/src/acme/types/index.js";',
    'import type * as Official from "@modelcontextprotocol/server";',
    ...carried.map((name) => mutual(`Ours.${name}`, `Official.${name}`)),
  ];
  const files = await emit(modelOf({ Everything: { anyOf: [...coreDefinitions().keys()].map(refTo) } }));
  expect(typeErrors([...files, ["check.ts", checks.join("\n")]])).toBe("");
});
