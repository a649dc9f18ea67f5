import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/package-root.js";
import { codeBlocksOf } from "../../scripts/support/manual.js";
import { readSpec } from "../support/spec-text.js";

const blocksOf = (page, language) =>
  codeBlocksOf(readFileSync(packagePath("docs", page), "utf8")).flatMap(({ lang, value }) =>
    lang === language ? value : [],
  );

test("the spec that opens Writing a spec gives what the page says", () => {
  const { model, codes } = readSpec(blocksOf("writing-a-spec.md", "md")[0]);
  const capability = 'server-capabilities extensions["com.acme/jobs"]';
  expect(model.operations).toMatchObject([
    {
      method: "jobs/run",
      sender: "host",
      capability,
      errors: [-32010],
      result: { $ref: "#/$defs/RunJobResult" },
    },
  ]);
  expect([model.errors.map(({ name }) => name), codes]).toEqual([["QueueFull"], []]);
});

test("the key in Writing a spec gets the carrier and the type that the page says", () => {
  const { model, codes } = readSpec(`# Acme\n\n${blocksOf("writing-a-spec.md", "md")[1]}`);
  expect(model.slots).toMatchObject([
    { carrier: "tool", path: ["_meta", "acme/pin"], producer: "server", schema: { $ref: "#/$defs/Pin" } },
  ]);
  expect(codes).toEqual([]);
});

test("the table in Supplements gives its limit in bytes", () => {
  const { model, codes } = readSpec(
    blocksOf("writing-a-spec.md", "md")[0],
    blocksOf("supplements.md", "md")[1],
  );
  expect([model.limits, codes]).toMatchObject([[{ name: "maxPinBytes", value: 786_432 }], []]);
});

test("the page on warnings shows the real warning, and both its ways end in a clean run", () => {
  const [spec, supplement] = blocksOf("fixing-warnings.md", "md");
  const printed = readSpec(spec).diagnostics.map(
    ({ code, message, fix }) => `warning ${code}: ${message}\n  fix: ${fix}`,
  );
  expect(printed).toEqual(blocksOf("fixing-warnings.md", "text"));
  expect(readSpec(spec, supplement).codes).toEqual([]);
  expect(readSpec(`${spec}\n\nClients call \`jobs/run\`.`).codes).toEqual([]);
});
