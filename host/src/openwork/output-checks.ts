import { messageOf } from "@extgen/sdk/internal";
import type { OpenWorkFinding } from "@extgen/sdk/openwork-rules";
import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import { outputMismatch } from "../core/output-schema.js";

/** OpenWork's client holds a result to its tool's `outputSchema`. */
export function lintOutput(tool: Tool, result: CallToolResult): OpenWorkFinding[] {
  const finding = { rule: "valid-payload", subject: tool.name, refusal: "tool_call_failed" } as const;
  try {
    const message = outputMismatch(tool, result);
    const fix = "Return what outputSchema describes, or correct it.";
    return message ? [{ ...finding, severity: "error", message, fix }] : [];
  } catch (error) {
    const message = `Its result could not be held to its outputSchema: ${messageOf(error).split("\n")[0]}`;
    const fix = "Make it a valid JSON Schema, with simple patterns, that refers only to itself.";
    return [{ ...finding, severity: "warning", message, fix }];
  }
}
