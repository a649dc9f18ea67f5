import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { extractSpec } from "../../generator/extract/index.js";
import { canonical } from "../../generator/model/canonical.js";
import { factLists, mapFacts, mapSchemas } from "../../generator/model/map-facts.js";
import { withoutProse } from "../../generator/model/stored.js";
import { printOutline } from "../../generator/outline/print.js";
import { verifyOutline } from "../../generator/outline/verify.js";
import { packagePath } from "../../generator/package-root.js";
import { accepts } from "../../generator/schema/accepts.js";
import { coreDefinitions } from "../../generator/spec/core-schema.js";
import { chooser, randomValue } from "../validators/support/random.js";
import { randomFacts } from "./random-facts.js";

const read = (text, reporter = new Reporter()) => extractSpec({ file: "spec.md", text }, reporter);

function differences(outline, extract) {
  const reporter = new Reporter();
  verifyOutline(outline, extract, reporter);
  return reporter.diagnostics.map(({ message }) => message);
}

/** All but the schemas, which TypeScript may spell in another way. */
function skeleton({ title, identifier, sections, types, slots, operations, errors, resultTypes, tables }) {
  const lists = withoutProse({ types, slots, operations, errors, resultTypes, tables });
  return {
    title,
    identifier,
    sections,
    ...mapFacts(lists, ({ comments: _, ...fact }) => mapSchemas(fact, () => ({}))),
  };
}

const schemasOf = (facts) =>
  ["types", "slots", "operations", "errors", "resultTypes"].flatMap((list) =>
    (facts[list] ?? []).flatMap(({ schema, params, result, data }) =>
      [schema, params, result, data].filter(Boolean),
    ),
  );
const definitionsOf = ({ types }) =>
  new Map([...coreDefinitions(), ...types.map(({ name, schema }) => [name, schema])]);

test.each(Array.from({ length: 60 }, (_, seed) => seed + 1))(
  "random facts survive their outline, seed %i",
  (seed) => {
    const random = chooser(seed * 7919);
    const facts = canonical(randomFacts(random));
    const reporter = new Reporter();
    const back = read(printOutline(facts), reporter);
    expect(
      reporter.diagnostics.map(({ message, at }) => `${message} ${at.source.text.split("\n")[at.line - 1]}`),
    ).toEqual([]);
    expect(skeleton(back)).toEqual(skeleton(facts));

    const [before, after] = [definitionsOf(facts), definitionsOf(back)];
    const returned = schemasOf(back);
    for (const [index, schema] of schemasOf(facts).entries()) {
      const values = Array.from({ length: 20 }, () => randomValue(random, [schema], before, 0.1));
      const disputed = values.filter(
        (value) => accepts(schema, value, before) !== accepts(returned[index], value, after),
      );
      expect({ schema, returned: returned[index], disputed }).toMatchObject({ disputed: [] });
    }
    // What a document gives is in TypeScript's spelling already, and comes back exactly.
    expect(differences(printOutline(back), back)).toEqual([]);
  },
);

test.each([
  "examples/notes-spec/notes.md",
  "test/host/support/acme.md",
  "test/server/support/pantry.md",
  "test/markdown/sample.md",
])("%s comes back exactly, and its outline's outline is the same text", (file) => {
  const extract = read(readFileSync(packagePath(file), "utf8"));
  const outline = printOutline(extract);
  expect(factLists(extract).flatMap(([, list]) => list).length).toBeGreaterThan(10);
  expect(differences(outline, extract)).toEqual([]);
  expect(printOutline(read(outline))).toBe(outline);
});

test("an outline that loses a fact is noticed", () => {
  const extract = read(readFileSync(packagePath("test/cli/fixtures/notes.md"), "utf8"));
  const outline = printOutline(extract)
    .replace("@pattern \\S", "")
    .replace("| app | host |", "| host | app |");
  expect(differences(outline, extract)).toEqual([
    expect.stringContaining("type `NotePinParams`"),
    expect.stringContaining("operation `acme/notes/pin`"),
  ]);
});
