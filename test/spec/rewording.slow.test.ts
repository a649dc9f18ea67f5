import { describe, expect, test } from "vitest";
import { oncePer } from "../../generator/collections.js";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { diffSpecs } from "../../generator/diff/index.js";
import { extractSpec } from "../../generator/extract/index.js";
import { citablesOf } from "../../generator/link/citations.js";
import { canonical } from "../../generator/model/canonical.js";
import { withoutProse } from "../../generator/model/stored.js";
import { bundledSpecs } from "../../generator/spec/bundled.js";
import { linkUpstream } from "../../generator/spec/load.js";
import { readSpecFile } from "../../generator/spec/outline-file.js";
import { withFormerIds } from "../../generator/spec/read-document.js";
import { hasUpstream, readUpstream, upstreamDocuments } from "../support/upstream.js";

const specs = bundledSpecs(new Reporter());
const pinnedOf = oncePer((spec) => readSpecFile(spec, new Reporter()));

/** What an update to `text` gives in a fresh clone, where the old text is not cached. */
function updated(name, text) {
  const spec = specs.find((each) => each.name === name);
  const pinned = pinnedOf(spec);
  const extract = withFormerIds(extractSpec({ file: "next.md", text }, new Reporter()), pinned);
  const reporter = new Reporter();
  const model = linkUpstream(spec, extract, reporter)?.model;
  return { pinned, extract, model, diagnostics: reporter.diagnostics };
}

/** All that validators and helpers are made from, by name. */
function wireOf(facts) {
  const { types, slots, operations, errors = [] } = withoutProse(canonical(facts));
  const entries = [...types, ...slots, ...operations, ...errors].map(
    ({ origin: _o, origins: _os, comments: _c, refinements: _r, section: _s, ...fact }) => [
      fact.id ?? fact.name,
      JSON.stringify(fact),
    ],
  );
  return new Map(entries);
}

function differences(before, after) {
  const [old, next] = [wireOf(before), wireOf(after)];
  return [...new Set([...old.keys(), ...next.keys()])].filter((name) => old.get(name) !== next.get(name));
}

/** The harshest rewording: every word is another, and only code, links, figures and keywords stay. */
const reworded = (line) =>
  line.replace(/`[^`]*`|\]\([^)]*\)|@\w+|\b[A-Za-z]{2,}\b/g, (word) =>
    /^[`\]@]|^(?:MUST|SHOULD|MAY|NOT|REQUIRED)$/.test(word) ? word : `${word}zz`,
  );

/** The indexes of the lines that hold a sentence, or a comment in a `ts` block. */
function linesOfProse(text, extract) {
  const lines = text.split("\n");
  const comments = citablesOf({ ...extract, statements: [] }).map((comment) => comment.text);
  const isComment = (line) => {
    const words = /^\s*(?:\/\*\*|\*|\/\/) (.+?)(?: \*\/)?$/.exec(line)?.[1];
    return words && comments.some((comment) => comment.includes(words));
  };
  const stated = extract.statements.map(({ at }) => at.line - 1);
  return [...new Set([...stated, ...lines.flatMap((line, index) => (isComment(line) ? index : []))])];
}

describe.skipIf(!hasUpstream).each(specs.map(({ name }) => name))("upstream's text of %s", (name) => {
  test("gives the same wire when any sentence that a fact comes from is reworded, and warns at its line", () => {
    const text = readUpstream(upstreamDocuments[name]);
    const lines = text.split("\n");
    const original = updated(name, text);
    const rewording = (indexes) =>
      lines.map((line, index) => (indexes.includes(index) ? reworded(line) : line)).join("\n");

    /** Halves `indexes` until each line that a fact comes from stands alone, which spares most readings. */
    function sources(indexes) {
      const extract = extractSpec({ file: "next.md", text: rewording(indexes) }, new Reporter());
      if (differences(original.extract, extract).length === 0) return [];
      const half = indexes.length >> 1;
      return half === 0 ? indexes : [...sources(indexes.slice(0, half)), ...sources(indexes.slice(half))];
    }

    const prose = linesOfProse(text, original.extract);
    const found = sources(prose);
    expect(prose.length).toBeGreaterThan(30);
    if (name === "openai") expect(found.length).toBeGreaterThan(15);
    const failures = found.flatMap((index) => {
      const { model, diagnostics } = updated(name, rewording([index]));
      const lost = model ? differences(original.model, model) : diagnostics.map(({ message }) => message);
      const warns = diagnostics.some(({ fix }) => fix.includes(`next.md:${index + 1}.`));
      return lost.length > 0 || !warns
        ? `line ${index + 1} ${warns ? "warns" : "is silent"} and changes: ${lost.join(", ")}`
        : [];
    });
    expect(failures).toEqual([]);

    const { model, diagnostics } = updated(name, rewording(prose));
    expect(
      model
        ? differences(original.model, model)
        : diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message),
    ).toEqual([]);
  }, 180_000);
});

describe.skipIf(!hasUpstream)("a copy edit of the OpenAI document", () => {
  test.each([
    [365, "Its value is", "This is"],
    [961, "MUST be a non-empty string", "MUST NOT be empty"],
  ])("at line %i gives the same wire, a warning and nothing breaking", (line, from, to) => {
    const text = readUpstream("openai/current.md");
    const { pinned, extract, model, diagnostics } = updated("openai", text.replace(from, to));
    expect(differences(updated("openai", text).model, model)).toEqual([]);
    expect(new Set(diagnostics.map(({ code, fix }) => `${code} ${/next\.md:(\d+)/.exec(fix)?.[1]}`))).toEqual(
      new Set([`statement-reworded ${line}`]),
    );
    expect(new Set(diffSpecs(pinned, extract).map(({ severity }) => severity))).toEqual(new Set(["review"]));
  });
});
