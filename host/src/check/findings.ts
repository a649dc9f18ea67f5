import { type CommonRule, type Finding, textOf } from "@extgen/sdk/internal";
import type { CallToolResult } from "@modelcontextprotocol/client";
import type { Attempt } from "./attempt.js";
import type { Outcome } from "./caller.js";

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
  rule: "valid-payload" satisfies CommonRule,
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

/** Servers word this in many ways, and the legacy protocol has no code for it. */
const lacksForms = /elicit|-32021|can't show the form/i;

/** Whether a tool showed a form, or failed for want of one. */
export const needsForm = (outcome: Outcome): boolean =>
  outcome.showedForm || lacksForms.test(failureOf(outcome) ?? "");

/** A finding that no spec backs. Its message says so. */
export const reported = (finding: Finding): Finding => ({
  ...finding,
  message: `${finding.message} This rests on reports from people who ship servers, not on a spec.`,
});

const commonRules: readonly string[] = [
  "valid-payload",
  "capability-required",
  "form-capabilities",
  "stdout-is-protocol",
];

/** Whether a violation counts on a host that lacks the feature, too. */
export const isCommon = ({ rule }: Finding): boolean => commonRules.includes(rule);
