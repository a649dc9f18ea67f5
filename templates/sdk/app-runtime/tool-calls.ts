import { ExtensionError } from "../runtime/errors.js";
import { listAt, valueAt } from "../runtime/slot-access.js";
import type { Connection } from "./connection.js";
import type { Params } from "./inbox.js";
import { longestTimeout, type RequestOptions } from "./json-rpc.js";
import { type Validator, validated } from "./schema.js";
import type { ToolResult } from "./tool-types.js";

export const asToolResult = (result: Params): ToolResult => ({
  ...result,
  content: listAt(result, ["content"]) as ToolResult["content"],
});

/** The error for a result with `isError`, in the tool's own words. */
export function toolFailure(result: Pick<ToolResult, "content">, name = "The tool") {
  const text = result.content.map((block) => valueAt(block, ["text"])).find((it) => typeof it === "string");
  return new ExtensionError("request-failed", text || `${name} failed`, { cause: result });
}

export async function callTool(
  connection: Connection,
  name: string,
  args: unknown = {},
  { output, timeout = longestTimeout, ...options }: RequestOptions & { output?: Validator<unknown> } = {},
): Promise<ToolResult> {
  connection.require("tools/call", ["serverTools"]);
  // A tool may show a form, and only its server knows how long that may stay open. Progress keeps the call alive.
  const patient = { timeout, onprogress() {}, resetTimeoutOnProgress: true, ...options };
  const result = asToolResult(await connection.request("tools/call", { name, arguments: args }, patient));
  if (!output) return result;
  if (result.isError) throw toolFailure(result, name);
  const checked = validated(output, result.structuredContent, `result of ${name}`, "invalid-result");
  return { ...result, structuredContent: await checked };
}
