import { expect, test } from "vitest";
import { compare } from "./support/agreement.js";
import { build, compileErrors, modelOf } from "./support/build.js";
import { chooser, randomTypes } from "./support/random.js";

const seeds = (process.env.SEEDS ?? "1,2").split(",").map(Number);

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
