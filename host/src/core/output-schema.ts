import { messageOf, valueAt } from "@extgen/sdk/internal";
import type { CallToolResult, JsonSchemaType, Tool } from "@modelcontextprotocol/client";
import { CfWorkerJsonSchemaValidator } from "@modelcontextprotocol/client/validators/cf-worker";

/** Of the official client's two validators, the one that makes no code of a schema and prints nothing. */
const validator = new CfWorkerJsonSchemaValidator();

const defaultLimitMs = 2000;

/** A server's pattern can take exponential time, and only the timeout of a script stops code that never yields. */
function bounded<T>(work: () => T, timeout: number): T {
  const vm = globalThis.process?.getBuiltinModule("node:vm");
  return vm ? vm.runInNewContext("work()", { work }, { timeout }) : work();
}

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
  try {
    const { valid, errorMessage } = bounded(() => validator.getValidator(schema)(structuredContent), limitMs);
    return valid ? undefined : `Its structuredContent doesn't fit its outputSchema: ${errorMessage}`;
  } catch (cause) {
    const isLate = valueAt(cause, ["code"]) === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    throw new Error(isLate ? `${limitMs / 1000} s ran out.` : messageOf(cause).split("\n")[0], { cause });
  }
}
