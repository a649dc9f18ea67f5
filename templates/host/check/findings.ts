import type { CallToolResult } from "@modelcontextprotocol/client";
import type { Finding } from "../core/recorder.js";
import type { CommonRule } from "../runtime/host-error.js";
import { textOf } from "../runtime/senders.js";
import type { Attempt } from "./connector.js";
import type { Survey } from "./survey.js";

export const toolSubject = (name: string): string => `tool ${JSON.stringify(name)}`;
export const resourceSubject = (uri: string): string => `resource ${JSON.stringify(uri)}`;

/** Gives findings one subject, so that a place has the same name for every host. */
export const at = (subject: string, findings: readonly Finding[]): Finding[] =>
  findings.map((finding) => ({ ...finding, subject }));

/** Why a call gave no usable result, if it gave none. */
export function failureOf({ value, failure }: Attempt<CallToolResult>): string | undefined {
  if (failure) return failure.message;
  return value.isError ? `It answered with an error: ${JSON.stringify(textOf(value))}.` : undefined;
}

/** What went wrong on the wire, whatever the host. */
export function protocolFindings({ listing, violations }: Survey): Finding[] {
  const rule = "valid-payload" satisfies CommonRule;
  const fix = "Answer as the MCP schema says. A list needs an end, and each tool a name and an inputSchema.";
  const unlisted = listing.failure?.message;
  const refused: Finding[] =
    unlisted === undefined
      ? []
      : [{ rule, severity: "error", subject: "tools/list", message: unlisted, fix }];
  return [...refused, ...violations.filter((violation) => violation.rule === rule)];
}
