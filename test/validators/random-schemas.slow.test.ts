import { expect, test } from "vitest";
import { casesOf } from "../../generator/emit/fixtures/cases.js";
import { compare } from "./support/agreement.js";
import { build, compileErrors, modelOf } from "./support/build.js";
import { chooser, randomTypes } from "./support/random.js";

const seeds = (process.env.EXTGEN_SEEDS ?? "1,2").split(",").map(Number);

test.each(seeds)("validators of random schemas compile and agree with Ajv (seed %i)", (seed) => {
  const random = chooser(seed);
  const types = randomTypes(random, 120);
  const built = build(modelOf(types));
  const { valid, invalid, disagreements } = compare(built, new Map(Object.entries(types)), random, 45);
  expect(
    disagreements.slice(0, 2).map((found) => JSON.stringify({ ...found, schema: types[found.name] })),
  ).toEqual([]);
  expect(Math.min(valid, invalid)).toBeGreaterThan(1000);
  expect(compileErrors(built, Object.keys(types))).toBe("");
});

test.each(seeds)("fixtures of random schemas fail where they say (seed %i)", (seed) => {
  const types = randomTypes(chooser(seed), 120);
  const { exports } = build(modelOf(types));
  const definitions = new Map(Object.entries(types));
  const cases = [...definitions].flatMap(([name, schema]) =>
    casesOf(schema, definitions).map((found) => ({ name, ...found })),
  );
  const wrong = cases.filter(({ name, value, fault }) => {
    const paths = exports[`check${name}`](value).map((issue) => JSON.stringify(issue.path));
    if (!fault || fault.ambiguous) return paths.length > 0 !== Boolean(fault);
    return !paths.includes(JSON.stringify(fault.path));
  });
  expect(wrong.slice(0, 1).map((found) => JSON.stringify({ ...found, schema: types[found.name] }))).toEqual(
    [],
  );
  expect(cases.filter(({ fault }) => fault && !fault.ambiguous).length).toBeGreaterThan(200);
});
