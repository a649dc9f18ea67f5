import type { CallToolResult, JsonSchemaType, Tool } from "@modelcontextprotocol/client";
import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/client/validators/cf-worker";
import { withinTime } from "./time-limit.js";

/** Of the official client's two validators, the one that makes no code of a schema and prints nothing. */
const validator = new CfWorkerJsonSchemaValidator();

const defaultLimitMs = 2000;

/**
 * How a result departs from its tool's `outputSchema`, if it does. It throws when that can't be told:
 * the schema is not valid, or the time runs out.
 */
export function outputMismatch(
  tool: Tool,
  result: CallToolResult,
  limitMs = defaultLimitMs,
): string | undefined {
  const { structuredContent, isError } = result;
  if (!tool.outputSchema) return undefined;
  if (structuredContent === undefined) return isError ? undefined : "Its result has no structuredContent.";
  // The validator writes into the schema that it is given.
  const schema = structuredClone(tool.outputSchema) as JsonSchemaType;
  const verdict = withinTime(limitMs, () => validator.getValidator(schema)(structuredContent))?.value;
  if (!verdict) throw new Error("the time ran out.");
  return verdict.valid
    ? undefined
    : `Its structuredContent doesn't fit its outputSchema: ${verdict.errorMessage}`;
}
