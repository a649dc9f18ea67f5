import { type Finding, messageOf } from "@extgen/sdk/internal";
import type { CallToolResult, JsonSchemaType, Tool } from "@modelcontextprotocol/client";
import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/client/validators/cf-worker";
import { invalidPayload, toolSubject } from "./findings.js";
import type { Survey } from "./survey.js";
import { withinTime } from "./time-limit.js";

/** Of the official client's two validators, the one that makes no code of a schema and prints nothing. */
const validator = new CfWorkerJsonSchemaValidator();

/** For all the results of a survey. A server's pattern can take exponential time. */
const limitMs = 2000;

const unchecked = ({ name }: Tool, why: string, fix: string): Finding =>
  invalidPayload(
    "warning",
    toolSubject(name),
    `Its result could not be held to its outputSchema: ${why}`,
    fix,
  );

function misfitOf(tool: Tool, { structuredContent }: CallToolResult): Finding[] {
  const misfit = (message: string): Finding[] => [
    invalidPayload(
      "error",
      toolSubject(tool.name),
      message,
      "Return what outputSchema describes, or correct it.",
    ),
  ];
  if (structuredContent === undefined) return misfit("Its result has no structuredContent.");
  try {
    // The validator writes into the schema that it is given.
    const schema = structuredClone(tool.outputSchema) as JsonSchemaType;
    const { valid, errorMessage } = validator.getValidator(schema)(structuredContent);
    return valid ? [] : misfit(`Its structuredContent doesn't fit its outputSchema: ${errorMessage}`);
  } catch (error) {
    const [why = ""] = messageOf(error).split("\n");
    return [unchecked(tool, why, "Make it a valid JSON Schema that refers only to itself.")];
  }
}

/** Holds each successful result to its tool's `outputSchema`, as the official client would. */
export function outputFindings({ tools, results }: Survey): Finding[] {
  const waiting = tools.flatMap((tool) => {
    const result = results.get(tool.name)?.value;
    return tool.outputSchema && result && !result.isError ? [{ tool, result }] : [];
  });
  const findings: Finding[] = [];
  function judgeAll(): void {
    for (; waiting[0]; waiting.shift()) findings.push(...misfitOf(waiting[0].tool, waiting[0].result));
  }
  if (waiting.length > 0 && !withinTime(limitMs, judgeAll)) {
    const why = `the ${limitMs / 1000} s for all results ran out.`;
    findings.push(
      ...waiting.map(({ tool }) => unchecked(tool, why, "Simplify the patterns of the first such tool.")),
    );
  }
  return findings;
}
