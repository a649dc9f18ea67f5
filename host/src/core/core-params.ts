import { invalidParams, isRecord } from "@extgen/sdk/internal";
import { type CallToolRequestParams, type StandardSchemaV1 } from "@modelcontextprotocol/client";

/** The first thing that a schema of the official packages finds wrong with `value`. */
export function firstIssue(schema: StandardSchemaV1, value: unknown): string | undefined {
  const outcome = schema["~standard"].validate(value);
  const [issue] = ("issues" in outcome && outcome.issues) || [];
  if (!issue) return undefined;
  const path = (issue.path ?? []).map((step) => String(typeof step === "object" ? step.key : step)).join(".");
  return `${path && `${path}: `}${issue.message}`;
}

/** Checks params against a schema of the official packages, and returns them whole, with nothing stripped. */
export function coreParams<T>(schema: StandardSchemaV1<unknown, T>, params: unknown, method: string): T {
  const issue = firstIssue(schema, params ?? {});
  if (issue) throw invalidParams(`Invalid params of ${method}: ${issue}`);
  return (params ?? {}) as T;
}

/** By hand, since this is the one message that an App sends by the thousand. */
export function toolCallParams(params: unknown): CallToolRequestParams {
  if (
    isRecord(params) &&
    typeof params.name === "string" &&
    (params.arguments === undefined || isRecord(params.arguments))
  ) {
    return params as CallToolRequestParams;
  }
  throw invalidParams(
    "Invalid params of tools/call: expected a string `name` and, if any, an object of `arguments`.",
  );
}
