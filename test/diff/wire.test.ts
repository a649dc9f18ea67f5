import { expect, test } from "vitest";
import { bumpOf } from "../../generator/diff/bump.js";
import { diffSpecs } from "../../generator/diff/index.js";
import { brief, factsOf, request, slot } from "./support/facts.js";

const shape = (type) => ({ type: "object", properties: { a: { type } }, required: ["a"] });
const hint = 'tool _meta["acme/hint"]';
const sections = [{ id: "", title: "Acme", anchor: "acme" }];

const diffOf = (list, make) => (old, next) =>
  diffSpecs(...[old, next].map((rest) => factsOf({ sections, [list]: rest ? [make(rest)] : [] })));
const slots = diffOf("slots", slot);
const operations = diffOf("operations", (rest) => request({ params: shape("string"), result: {}, ...rest }));

test.each([
  ["is new", undefined, {}, `compatible added ${hint} []`],
  ["is gone", {}, undefined, `breaking removed ${hint} [server,host,imports]`],
  ["leaves an example", { origin: "example" }, undefined, `review removed ${hint} [server,host,imports]`],
  ["is renamed", {}, { key: "acme/clue" }, `breaking renamed ${hint} [server,host,imports]`],
  ["moves", {}, { carrier: "resource" }, `breaking changed ${hint} [server,host]`],
  ["is no longer placed", {}, { carrier: "unknown" }, `review changed ${hint} [server,host]`],
  ["is deprecated", {}, { deprecated: true }, `compatible deprecated ${hint} []`],
  ["turns round", {}, { producer: "host", consumer: "server" }, `review changed ${hint} [server,host]`],
  ["goes on fewer blocks", {}, { blockTypes: ["text"] }, `review changed ${hint} [server,host]`],
  [
    "narrows",
    { schema: shape("number") },
    { schema: shape("integer") },
    `breaking changed ${hint}.a [server]`,
  ],
  [
    "shows another example",
    { schema: shape("number"), origin: "example" },
    { schema: shape("string"), origin: "example" },
    `review changed ${hint}.a [server,host]`,
  ],
])("a slot that %s", (_, old, next, expected) => expect(brief(slots(old, next))).toEqual([expected]));

test.each([
  ["is new", undefined, {}, "compatible added acme/run []"],
  ["is gone", {}, undefined, "breaking removed acme/run [app,host,imports]"],
  ["leaves an example", { origin: "example" }, undefined, "review removed acme/run [app,host,imports]"],
  ["is renamed", {}, { id: "acme/go", method: "acme/go" }, "breaking renamed acme/run [app,host,imports]"],
  [
    "loses its answer",
    {},
    { kind: "notification", result: undefined },
    "breaking changed acme/run [app,host]",
  ],
  ["is deprecated", {}, { deprecated: true }, "compatible deprecated acme/run []"],
  ["gets a gate", {}, { capability: hint }, "review changed acme/run [app,host]"],
  ["is for fewer versions", {}, { versions: { to: "2025-11-25" } }, "review changed acme/run [app,host]"],
  ["is for more versions", { versions: { from: "2026-07-28" } }, {}, "compatible changed acme/run []"],
  ["takes other params", {}, { params: shape("number") }, "breaking changed acme/run params.a [app,host]"],
  ["shows another result", {}, { result: shape("number") }, "review changed acme/run result [host]"],
  [
    "has no direction, and narrows",
    { sender: undefined, receiver: undefined, params: shape("number") },
    { sender: undefined, receiver: undefined, params: shape("integer") },
    "breaking changed acme/run params.a [app,server,host]",
  ],
])("an operation that %s", (_, old, next, expected) =>
  expect(brief(operations(old, next))).toEqual([expected]),
);

test("lifting a deprecation is a patch", () => expect(bumpOf(slots({ deprecated: true }, {}))).toBe("patch"));

test("several differences in an inferred shape are one finding", () => {
  const shown = (properties) => ({ origin: "example", schema: { type: "object", properties } });
  const changes = slots(
    shown({ a: { type: "string" }, b: { type: "string" } }),
    shown({ a: { type: "number" } }),
  );
  expect(changes).toMatchObject([{ severity: "review", subject: hint, details: { length: 2 } }]);
});

test("a change of block types names them", () => {
  const [change] = slots({ blockTypes: ["text", "image"] }, {});
  expect(change.message).toBe("Now goes on all content blocks, where it went on `image` and `text`.");
});
