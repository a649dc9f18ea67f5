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

const commonRules: readonly string[] = ["valid-payload", "capability-required"] satisfies CommonRule[];

export const isCommon = ({ rule }: Finding): boolean => commonRules.includes(rule);

/** What went wrong on the wire, whatever the host. `named` are the tools that the user had called. */
export function protocolFindings(
  { listing, violations, results }: Survey,
  named: Iterable<string>,
): Finding[] {
  const rule = "valid-payload" satisfies CommonRule;
  const findings: Finding[] = [];
  if (listing.failure) {
    const fix =
      "Answer as the MCP schema says. The list needs an end, and each tool a name and an inputSchema.";
    findings.push({ rule, severity: "error", subject: "tools/list", message: listing.failure.message, fix });
  }
  for (const violation of violations.filter(isCommon)) {
    // A failed read is reported with its App, and no host needs the list in order to show one.
    if (violation.subject === "resources/list") findings.push({ ...violation, severity: "warning" });
    else if (violation.subject !== "resources/read") findings.push(violation);
  }
  for (const name of named) {
    const result = results.get(name);
    const failure = result && failureOf(result);
    if (failure === undefined) continue;
    const fix = "See that the arguments given with --call suit the tool.";
    findings.push({
      rule,
      severity: "note",
      subject: toolSubject(name),
      message: `The call failed. ${failure}`,
      fix,
    });
  }
  return findings;
}
