import { type Finding, textOf } from "@extgen/sdk/internal";
import type { RuleName } from "@extgen/sdk/openai";
import type { CallToolResult } from "@modelcontextprotocol/client";
import type { Attempt } from "./attempt.js";

export const toolSubject = (name: string): string => `tool ${JSON.stringify(name)}`;
export const resourceSubject = (uri: string): string => `resource ${JSON.stringify(uri)}`;

/** Gives findings one subject, so that a place has the same name for every host. */
export const at = (subject: string, findings: readonly Finding[]): Finding[] =>
  findings.map((finding) => ({ ...finding, subject }));

export const invalidPayload = (
  severity: Finding["severity"],
  subject: string,
  message: string,
  fix: string,
): Finding => ({
  rule: "valid-payload" satisfies RuleName,
  severity,
  subject,
  message,
  fix,
});

/** Why a call gave no usable result, if it gave none. */
export function failureOf({ value, failure }: Attempt<CallToolResult>): string | undefined {
  if (failure) return failure.message;
  return value.isError ? `It answered with an error: ${JSON.stringify(textOf(value))}.` : undefined;
}

const commonRules: readonly string[] = [
  "valid-payload",
  "capability-required",
  "form-capabilities",
] satisfies RuleName[];

/** Whether a violation counts on a host that lacks the feature, too. */
export const isCommon = ({ rule }: Finding): boolean => commonRules.includes(rule);
