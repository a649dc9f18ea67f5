import { describe, expect, it } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { extractSpec } from "../../generator/extract/index.js";
import { withoutProse } from "../../generator/model/stored.js";
import { hasUpstream, readUpstream } from "../support/upstream.js";
import { rewritings, sample } from "./support.js";

function extractOf(text) {
  const reporter = new Reporter();
  const extract = withoutProse(extractSpec({ file: "spec.md", text }, reporter));
  return { extract, codes: reporter.diagnostics.map(({ code }) => code) };
}

describe("a document as people save it", () => {
  const clean = extractOf(sample);

  it("has facts of every kind to lose", () => {
    const { types, operations, slots, tables, statements, examples } = clean.extract;
    expect([types, operations, slots, tables, statements, examples].map((facts) => facts.length)).toEqual([
      1, 1, 1, 1, 10, 2,
    ]);
    expect(clean.codes).toEqual([]);
  });

  it.each(Object.entries(rewritings))("gives the same extract with %s", (_, rewrite) => {
    expect(rewrite(sample)).not.toBe(sample);
    expect(extractOf(rewrite(sample))).toEqual(clean);
  });
});

describe.skipIf(!hasUpstream)("the upstream OpenAI document as people save it", () => {
  const text = hasUpstream ? readUpstream("openai/current.md") : "";
  const clean = hasUpstream && extractOf(text);

  it.each(Object.entries(rewritings))("gives the same extract with %s", (_, rewrite) => {
    expect(extractOf(rewrite(text))).toEqual(clean);
  });
});
