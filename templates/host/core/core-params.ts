import { isRecord } from "@extgen/sdk/runtime";
import {
  type CallToolRequestParams,
  type ReadResourceRequestParams,
  type StandardSchemaV1,
  specTypeSchemas,
} from "@modelcontextprotocol/client";
import { invalidParams } from "../runtime/host-error.js";

/** Checks params against a schema of the official packages, and returns them whole, with nothing stripped. */
export function coreParams<T>(schema: StandardSchemaV1<unknown, T>, params: unknown, method: string): T {
  const outcome = schema["~standard"].validate(params ?? {});
  const [issue] = ("issues" in outcome && outcome.issues) || [];
  if (!issue) return (params ?? {}) as T;
  const path = (issue.path ?? []).map((step) => String(typeof step === "object" ? step.key : step)).join(".");
  throw invalidParams(`Invalid params of ${method}: ${path && `${path}: `}${issue.message}`);
}

export const resourceReadParams = (params: unknown): ReadResourceRequestParams =>
  coreParams(specTypeSchemas.ReadResourceRequestParams, params, "resources/read");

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
