import { type Finding, messageOf } from "@extgen/sdk/internal";
import { outputMismatch } from "../core/output-schema.js";
import { invalidPayload, toolSubject } from "./findings.js";
import type { Survey } from "./survey.js";

/** For all the results of a survey. A server's pattern can take exponential time. */
const limitMs = 2000;

/** Holds each successful result to its tool's `outputSchema`, as the official client would. */
export function outputFindings({ tools, results }: Survey): Finding[] {
  const deadline = performance.now() + limitMs;
  return tools.flatMap((tool) => {
    const result = results.get(tool.name)?.value;
    if (!tool.outputSchema || !result || result.isError) return [];
    const subject = toolSubject(tool.name);
    const unchecked = (why: string, fix: string) => [
      invalidPayload("warning", subject, `Its result could not be held to its outputSchema: ${why}`, fix),
    ];
    const late = unchecked(
      `the ${limitMs / 1000} s for all results ran out.`,
      "Simplify the patterns of the first such tool.",
    );
    const left = Math.ceil(deadline - performance.now());
    if (left <= 0) return late;
    try {
      // A timer may fire a little early, and the time must be seen to have run out.
      const mismatch = outputMismatch(tool, result, left + 5);
      return mismatch
        ? [invalidPayload("error", subject, mismatch, "Return what outputSchema describes, or correct it.")]
        : [];
    } catch (error) {
      if (performance.now() >= deadline) return late;
      const [why = ""] = messageOf(error).split("\n");
      return unchecked(why, "Make it a valid JSON Schema that refers only to itself.");
    }
  });
}
