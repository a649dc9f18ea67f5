import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { accepts } from "../../generator/schema/accepts.js";
import { sampleOf } from "../../generator/schema/sample.js";
import { refTo } from "../../generator/schema/schema.js";
import { directReferences } from "../../generator/schema/walk.js";
import { coreDefinitions, corePinPath } from "../../generator/spec/core-schema.js";
import { corePin } from "../../scripts/core-pin.js";
import { hasUpstream, readUpstream } from "../support/upstream.js";
import { blocksOf, readBlocks } from "./support.js";

describe.skipIf(!hasUpstream)("published documents", () => {
  it.each([
    ["openai/current.md", 25, []],
    ["openai/previous.md", 24, []],
    ["openwork/build-an-mcp-app.md", 0, []],
    ["mcp-apps/2026-01-26.mdx", 10, ["pseudo-code"]],
    ["mcp-apps/draft.mdx", 11, ["pseudo-code", "restated-type", "unsupported-type"]],
  ])("%s has %i types", (file, count, warnings) => {
    const { declarations, diagnostics } = readBlocks(blocksOf(readUpstream(file)));
    expect(declarations).toHaveLength(count);
    expect(diagnostics.filter(({ code }) => !warnings.includes(code))).toEqual([]);
  });

  it("the pin of the MCP schema is what the published file gives", () => {
    const pin = JSON.parse(readFileSync(corePinPath, "utf8"));
    const [modern, legacy] = [pin.protocolVersion, pin.legacyVersion].map((it) =>
      readUpstream(`mcp/${it}.schema.json`),
    );
    expect(corePin({ modern, legacy }, pin)).toEqual(pin);
  });
});

describe.skipIf(!hasUpstream)("each MCP type", () => {
  it.each(["2025-11-25", "2026-07-28"])("accepts the least value of %s", (version) => {
    const text = readUpstream(`mcp/${version}.schema.json`);
    const era = new Map(Object.entries(corePin({ modern: text, legacy: text }, {}).definitions));
    const refused = [...era.keys()].filter(
      (name) => !accepts(refTo(name), sampleOf(refTo(name), era), coreDefinitions()),
    );
    expect(refused).toEqual([]);
  });
});

describe("the MCP types", () => {
  const core = coreDefinitions();

  it("refer only to each other", () => {
    expect([...core.values()].flatMap(directReferences).filter((name) => !core.has(name))).toEqual([]);
  });

  it.each([
    ["ImageContent", { type: "image", mimeType: "image/png", data: "AAAA" }, true],
    ["ImageContent", { type: "image", mimeType: "image/png", data: "!" }, false],
    ["ResourceLink", { type: "resource_link", name: "a", uri: "my notes.txt" }, true],
    ["JSONObject", { a: [0.5, null] }, true],
    ["ElicitResult", { action: "accept", content: { a: 0.5 } }, true],
    ["CallToolResult", { content: [] }, true],
    ["CallToolResult", { content: [], resultType: "complete" }, true],
    ["CallToolResult", { resultType: "complete" }, false],
    ["CallToolRequestParams", { name: "a", _meta: { progressToken: 1 } }, true],
    ["ListToolsResult", { tools: [] }, true],
    ["ClientRequest", { jsonrpc: "2.0", id: 1, method: "ping" }, true],
    ["InitializeResult", {}, false],
    ["RequestId", 0.5, false],
  ])("%s: %j is %s", (name, value, valid) => expect(accepts(refTo(`MCP.${name}`), value, core)).toBe(valid));
});
