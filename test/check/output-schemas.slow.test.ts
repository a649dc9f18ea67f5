import { checkServer } from "@extgen/host/check";
import { expect, test } from "vitest";
import { app, failed, serverOf, structured } from "./support/servers.js";

const counting = { type: "object", properties: { count: { type: "integer" } }, required: ["count"] };

async function faultsOf(outputSchema, result) {
  const server = serverOf({ tools: [app("a", { outputSchema })], results: { a: result } });
  const { findings } = await checkServer({ server, hosts: ["openwork-chat"] });
  return findings
    .filter(({ rule }) => rule === "valid-payload")
    .map(({ severity, subject, message }) => `${severity} ${subject}: ${message}`);
}

test.each([
  ["fits", structured({ count: 1, more: true })],
  ["is an error", failed("No counter.")],
])("a result that %s has no fault", async (_, result) => {
  expect(await faultsOf(counting, result)).toEqual([]);
});

test.each([
  ["a wrong type", counting, structured({ count: "1" }), /^error tool "a": .*count.*integer/],
  ["a missing key", counting, structured({}), /^error tool "a": .*required.*count/],
  ["no structured content", counting, { content: [] }, /^error tool "a": .*no structuredContent/],
  [
    "a wrong type behind a reference",
    { type: "object", properties: { inner: { $ref: "#/$defs/Inner" } }, $defs: { Inner: counting } },
    structured({ inner: { count: 0.5 } }),
    /^error tool "a": .*inner.*integer/,
  ],
  [
    "a reference to nothing",
    { type: "object", properties: { count: { $ref: "#/$defs/Gone" } } },
    structured({ count: 1 }),
    /^warning tool "a": .*could not be held.*Gone/,
  ],
  [
    "a pattern that never ends",
    { type: "object", properties: { text: { type: "string", pattern: "^(x+)+$" } } },
    structured({ text: `${"x".repeat(100)}y` }),
    /^warning tool "a": .*ran out/,
  ],
])("%s is reported", async (_, outputSchema, result, expected) => {
  expect(await faultsOf(outputSchema, result)).toEqual([expect.stringMatching(expected)]);
});
