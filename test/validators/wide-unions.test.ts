import { expect, test } from "vitest";
import { accepts, firstProblem } from "../../generator/schema/accepts.js";
import { chooser, randomTypes, randomValue } from "./support/random.js";

test("the index of a wide union gives the verdict of trying every arm", () => {
  const verdicts = new Set();
  for (let seed = 1; seed <= 20; seed++) {
    const random = chooser(seed);
    const definitions = new Map(Object.entries(randomTypes(random, 40)));
    const objects = [...definitions.values()].filter(({ required }) => required?.length);
    const tagged = Array.from({ length: 20 }, (_, index) => ({
      type: "object",
      properties: { a: { const: [index, `${index}`, null, false][index % 4] } },
      required: ["a"],
    }));
    const union = { anyOf: [...objects, ...tagged] };
    for (let round = 0; round < 100; round++) {
      const value = randomValue(random, [union], definitions, 0.2);
      const verdict = accepts(union, value, definitions);
      expect(verdict, JSON.stringify(value)).toBe(!firstProblem(union, value, definitions));
      verdicts.add(verdict);
    }
  }
  expect(verdicts.size).toBe(2);
});
