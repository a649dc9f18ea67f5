import { expect, test } from "vitest";
import { json, readSpec, ts } from "../support/spec-text.js";

const extractOf = (text) => readSpec(`# Acme\n\n## Pins\n\n${text}`).extract;
const pin = ts("interface BoardPin { rank: number }");
const bounded = { type: "number", minimum: 1, maximum: 5 };

test.each([
  ["`rank` MUST be between 1 and 5.", bounded],
  ["The pin rank MUST be a number from 1 to 5.", bounded],
  ["`rank` MUST be an integer between 1 and 5.", { ...bounded, type: "integer" }],
  ["`rank` SHOULD be between 1 and 5.", { type: "number" }],
  ["`rank` MUST be between 1 and 5 on Web.", { type: "number" }],
  ["For small boards:\n\n- `rank` MUST be between 1 and 5.", { type: "number" }],
  ["The user rank MUST be a number from 1 to 5.", { type: "number" }],
  [`\`rank\` MUST be between 1 and 5.${ts("interface Other { rank: number }")}`, { type: "number" }],
])("%j", (prose, expected) => {
  expect(extractOf(pin + prose).types[0].schema.properties.rank).toEqual(expected);
});

test("a key takes the bounds that its sentence gives it or its field", () => {
  const { slots } = extractOf(`Servers MAY set \`_meta["acme/rank"]\` to an integer between 1 and 5 on a tool.
\`size\` MUST be a number between 1 and 5.${json({ name: "t", inputSchema: {}, _meta: { "acme/tile": { size: 2 } } })}`);
  expect(Object.fromEntries(slots.map(({ key, schema }) => [key, schema]))).toMatchObject({
    "acme/rank": { ...bounded, type: "integer" },
    "acme/tile": { properties: { size: bounded } },
  });
});
