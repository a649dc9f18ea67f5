import { expect, test } from "vitest";
import { diffSpecs } from "../../generator/diff/index.js";
import { withoutProse } from "../../generator/model/stored.js";
import { brief, declaring } from "./support/facts.js";

const commented = (comment) =>
  declaring(`type Params = { items: {\n${comment && `/** ${comment} */`}\nsize: number }[] }`);
const diff = (old, next) => diffSpecs(commented(old), commented(next));

test.each([
  ["Inclusive bound.", "Exclusive bound.", "changed"],
  ["Measured in bytes.", "Measured in pixels.", "changed"],
  ["", "Hosts ignore this.", "added"],
  ["Unique within a tab.", "", "removed"],
])("a comment that goes from %j to %j is to review", (old, next, kind) => {
  const changes = diff(old, next);
  expect(brief(changes)).toEqual([`review ${kind} Params.items.size []`]);
  expect(Object.values(changes[0].sentences).flat()).toEqual([old, next].filter(Boolean));
  expect(diffSpecs(withoutProse(commented(old)), commented(next))).toMatchObject([
    { subject: changes[0].subject, kind },
  ]);
});

test.each([
  ["Size of the item.", "The item's size."],
  ["Size of the item.", "Size of\n * the **item**"],
])("a comment that goes from %j to %j is no finding", (old, next) => {
  expect([diff(old, next), diff(next, old)]).toEqual([[], []]);
});

test("a comment that changes its schema, or comes with its field, is not told twice", () => {
  expect(diff("Defaults to 1.", "Defaults to 2.")).toMatchObject([{ area: "type" }]);
  const changes = diffSpecs(
    declaring("type Params = { a: 1 }"),
    declaring("type Params = { a: 1;\n/** Hosts ignore this. */\nb?: 1 }"),
  );
  expect(brief(changes)).toEqual(["compatible added Params.b []"]);
});
