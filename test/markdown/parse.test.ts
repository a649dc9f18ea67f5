import { describe, expect, it } from "vitest";
import { markedText } from "../../generator/markdown/document.js";
import { hasUpstream, readUpstream } from "../support/upstream.js";
import { parse } from "./support.js";

const blocksOf = (text) => parse(text).blocks;

describe("parseMarkdown", () => {
  it("places code at its first character, inside a component or a list", () => {
    const blocks = blocksOf(
      "<Step>\n    ```ts\n    type A = 1;\n    ```\n</Step>\n\n- ```json\n  {}\n  ```\n\n> ```ts\n> type B = 2;\n> ```",
    );
    expect(blocks).toMatchObject([
      { language: "ts", text: "type A = 1;", at: { line: 3, column: 5 } },
      { language: "json", text: "{}", at: { line: 8, column: 3 } },
      { language: "ts", text: "type B = 2;", at: { line: 12, column: 3 } },
    ]);
  });

  it("keeps a shorter fence, a heading and a comment inside a fence as code", () => {
    const text = "```ts\n# no\n<!--\n```\n~~~~";
    expect(blocksOf(`\`\`\`\`md\n${text}\n\`\`\`\``)).toMatchObject([{ language: "md", text }]);
  });

  it("keeps a list whole around a fence, with true line numbers", () => {
    const blocks = blocksOf("- outer\n  ```\n  a\n\n  b\n  ```\n  - inner");
    expect(blocks.map(({ kind, at }) => `${kind}:${at.line}`)).toEqual([
      "paragraph:1",
      "code:3",
      "paragraph:7",
    ]);
    expect(blocks[2].parent).toBe(blocks[0]);
  });

  it("numbers slugs as GitHub does, and adds the anchors that authors set", () => {
    const blocks = blocksOf('## A b\n\n<a id="second"></a>\n\n## A b {#custom}\n\n## `x/y` <a name="z"></a>');
    expect(blocks.map(({ anchors }) => anchors.slice(0, 3))).toEqual([
      ["a-b"],
      ["a-b-1", "custom", "second"],
      ["xy", "z"],
    ]);
  });

  it("flattens inline markup", () => {
    const [{ inlines }] = blocksOf("A **b _c_**<br>d ![gone](x.png) <code>e</code> &amp; [`f`](#g)");
    expect(markedText(inlines).replace(/ +/g, " ")).toBe("A b c d `e` & `f`");
    expect(inlines.at(-1)).toEqual({ kind: "code", value: "f", href: "#g" });
  });

  it("resolves a reference that is defined further down", () => {
    const [{ inlines }] = blocksOf("[Far Away] and [unknown]\n\nfiller\n\n[far away]: <#there> 'title'");
    expect(inlines).toEqual([
      { kind: "text", value: "Far Away", href: "#there" },
      { kind: "text", value: " and [unknown]" },
    ]);
  });

  it("ends a paragraph at a line of tags, and reads what follows a comment", () => {
    const blocks = blocksOf(
      "<Step n={1}>\nOne\n</Step>\n<Step>\nTwo\n\n<!-- a --> Three\n\n<!--\n\nb --> Four",
    );
    expect(blocks.map(({ inlines }) => markedText(inlines))).toEqual(["One", "Two", "Three", "Four"]);
  });

  it("gives a block the line above it as its caption", () => {
    expect(blocksOf("**Before:**\n```ts\n```")[1].caption).toBe("Before:");
  });

  it("takes a rule above the title for no front matter", () => {
    expect(blocksOf("---\n\nSome words.\n\n---\n")).toMatchObject([{ kind: "paragraph" }]);
  });

  it
    .skipIf(!hasUpstream)
    .each([
      "openai/current.md",
      "openwork/build-an-mcp-app.md",
      "mcp-apps/2026-01-26.mdx",
      "mcp-apps/draft.mdx",
    ])("reads %s with every fence and no complaint", (name) => {
    const { blocks, reporter } = parse(readUpstream(name));
    expect(blocks.filter(({ kind }) => kind === "code")).toHaveLength(
      readUpstream(name).match(/^ *```/gm).length / 2,
    );
    expect(reporter.diagnostics).toEqual([]);
  });
});
