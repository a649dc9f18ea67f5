import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { diffProse } from "../../generator/diff/prose/index.js";
import { hasUpstream, readUpstream } from "../support/upstream.js";
import { brief, factsOf, outlineOfDiff, storedFactsOf } from "./support.js";

describe.skipIf(!hasUpstream)("from the previous OpenAI spec to the current one", () => {
  let previous, current, changes;
  beforeAll(() => {
    [previous, current] = ["previous", "current"].map((name) => readUpstream(`openai/${name}.md`));
    changes = diffProse(factsOf(previous), factsOf(current));
  });
  const saying = (pattern) => changes.filter(({ message }) => pattern.test(message));

  it("ten MUSTs come and ten SHOULDs go", () => {
    expect(
      saying(/^New MUST|MUSTs added/)
        .flatMap(({ section, sentences }) => sentences.new.map(() => section))
        .sort(),
    ).toEqual([
      ...Array(2).fill("Composer At-Mentions"),
      "Groups",
      ...Array(3).fill("Multi-Round-Trip Elicitation"),
      ...Array(3).fill("Numeric Answers"),
      "OpenAI Form Elicitation",
    ]);
    expect(
      saying(/^A SHOULD is gone|SHOULDs removed/).flatMap(({ sentences }) => sentences.old),
    ).toHaveLength(10);
    expect(changes.filter(({ area }) => area === "rule")).toHaveLength(14);
  });

  it("the display defaults, the alias, the deprecation, the limits and WebMCP are there", () => {
    const [defaults] = saying(/on defaults/).filter(({ section }) => section === "Display Modes");
    expect(defaults.sentences.new.join()).toMatch(/defaults to `fullscreen`/);
    expect(defaults.sentences.new.join()).toMatch(/all \w+ display modes/);
    expect(saying(/^A deprecation notice is gone.*`type: "file"`/)).toHaveLength(1);
    expect(saying(/mentions\/search/)).toMatchObject([{ kind: "deprecated" }]);
    expect(saying(/^New note for (?:Web|iOS)|notes for Web added/)).toHaveLength(4);
    expect(changes.filter(({ subject }) => subject === "WebMCP").map(({ area }) => area)).toEqual([
      "support",
      "behaviour",
    ]);
  });

  it("31 cells change, none for the worse but six plans, and no row is lost", () => {
    expect(brief(changes.filter(({ area, kind }) => area === "support" && kind !== "added")).sort()).toEqual([
      "compatible support changed: 20 cells went from planned to supported.",
      "compatible support changed: 4 cells went from planned to partly supported.",
      "compatible support changed: Went from not supported to supported on Web.",
      "review support changed: 6 cells went from planned to not supported.",
    ]);
  });

  it("what was only moved or made a bullet is not quoted", () => {
    const quoted = (side) => changes.flatMap(({ sentences }) => sentences?.[side] ?? []);
    const unchanged = new Set(factsOf(previous).statements.map(({ text }) => text));
    expect(quoted("new").filter((text) => unchanged.has(text))).toEqual([]);
    const kept = new Set(factsOf(current).statements.map(({ text }) => text));
    expect(quoted("old").filter((text) => kept.has(text))).toEqual([]);
  });

  it("an index with no text gives the same rules, and swapping mirrors every finding", () => {
    const rules = (list) =>
      list.flatMap(({ area, kind, subject }) => (area === "rule" ? `${kind} ${subject}` : []));
    expect(rules(diffProse(storedFactsOf(previous), factsOf(current)))).toEqual(rules(changes));
    expect(outlineOfDiff(diffProse(factsOf(current), factsOf(previous)), true)).toEqual(
      outlineOfDiff(changes),
    );
  });
});

describe
  .skipIf(!hasUpstream)
  .each(["openai/current.md", "openwork/build-an-mcp-app.md", "mcp-apps/draft.mdx"])("%s", (name) => {
  const text = hasUpstream ? readUpstream(name) : "";
  const stored = storedFactsOf(text);

  it("gives nothing against a copy with its sections in another order", () => {
    const [head, ...sections] = `${text}\n\n`.split(/^(?=## )/m);
    for (const order of fc.sample(fc.shuffledSubarray(sections, { minLength: sections.length }), {
      seed: 3,
      numRuns: 3,
    })) {
      expect(brief(diffProse(stored, factsOf(head + order.join(""))))).toEqual([]);
    }
  });

  it("gives a finding for each small edit of meaning", () => {
    const lines = text.split("\n");
    const stated = new Set(
      factsOf(text).statements.flatMap(({ section, at }) => (section ? at.line - 1 : [])),
    );
    const swaps = [
      [/\bMUST\b/, "SHOULD"],
      [/\b(?:not|NOT|only) /, ""],
      [/ is /, " is not "],
      [/ \d+(?= )/, "$&0"],
      [/(?<= `[^`]*\w)`/, "s`"],
      [/ and /, " or "],
    ];
    const edits = [...stated].flatMap((index) =>
      swaps
        .map(([from, to]) => ({ index, line: lines[index].replace(from, to) }))
        .filter(({ line }) => line !== lines[index] && !line.endsWith(":")),
    );
    const picked = fc.sample(fc.constantFrom(...edits), { seed: 5, numRuns: 15 });
    const missed = picked.filter(
      ({ index, line }) => diffProse(stored, factsOf(lines.with(index, line).join("\n"))).length === 0,
    );
    expect(missed).toEqual([]);
  });
});
