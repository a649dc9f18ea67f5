import { expect, test } from "vitest";
import model from "../../../generated/sdk/models/openai.json";
import { cellsOf } from "./probes/cells.js";

test.each(cellsOf(model))("$name on $platform is $expected", async ({ observe, expected }) => {
  expect(await observe()).toBe(expected);
});
