import type { Reporter } from "../diagnostics/reporter.js";
import type { CodeBlock } from "../markdown/document.js";
import type { Json } from "../schema/schema.js";
import { readBlock } from "./binding/example-blocks.js";

/** The values of a `json` block that states facts, and so must be whole. It may have comments. */
export function readJsonBlock(block: CodeBlock, reporter: Reporter): Json[] {
  const { values, slip } = readBlock(block, reporter);
  const whole = values.flatMap(({ sketch }) =>
    sketch.exact && sketch.value !== undefined ? [sketch.value] : [],
  );
  if (!slip && whole.length === values.length) return whole;
  reporter.report("invalid-json", slip?.at ?? block.at, {
    problem: slip?.problem ?? "a value is left out or has no quotes",
  });
  return [];
}
