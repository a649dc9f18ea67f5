import type { Finding } from "@extgen/sdk/internal";
import { familyOf, type ProfileName } from "../core/registry.js";
import { failureOf, invalidPayload, isCommon, needsForm, toolSubject } from "./findings.js";
import { outputFindings } from "./output-schemas.js";
import type { Survey } from "./survey.js";
import { unreadAppKeys } from "./unread-keys.js";
import { appRow, serverRow, type Verdicts } from "./verdicts.js";

function listingFindings({ info, listing, tools }: Survey): Finding[] {
  if (listing.failure) {
    const fix =
      "Answer as the MCP schema says. The list needs an end, and each tool a name and an inputSchema.";
    return [invalidPayload("error", "tools/list", listing.failure.message, fix)];
  }
  if (!info.capabilities.tools) {
    const message = "capabilities.tools is missing, so a host doesn't ask for the tools.";
    return [invalidPayload("warning", "capabilities", message, "Advertise tools: {}.")];
  }
  const counts = new Map<string, number>();
  for (const { name } of tools) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts]
    .filter(([, count]) => count > 1)
    .map(([name, count]) =>
      invalidPayload(
        "warning",
        toolSubject(name),
        `It is listed ${count} times.`,
        "Give each tool a name of its own.",
      ),
    );
}

const violationFindings = ({ violations }: Survey): Finding[] =>
  violations.filter(isCommon).flatMap((violation): Finding[] => {
    const { subject } = violation;
    // A failed read or call is reported with its App or tool, and no host needs the list to show an App.
    if (subject === "resources/read" || subject === "tools/call") return [];
    if (subject === "resources/list") return [{ ...violation, severity: "warning" }];
    return [violation];
  });

const formFinding = (subject: string, host: string): Finding => ({
  rule: "form-capabilities",
  severity: "warning",
  subject,
  message: `It needs a form, and ${host} shows no forms.`,
  fix: "Let the tool take the answers as arguments where the client can't show a form.",
});

/** A tool that may change something runs once, so nobody has seen what it does without forms. */
const untriedFormFinding = (subject: string, host: string): Finding => ({
  ...formFinding(subject, host),
  message: `It asked another host for a form, and ${host} shows no forms. It was not run again to see whether it can do without.`,
  fix: "Check this host alone, with --host. Where the client can't show a form, the tool should take the answers as arguments.",
});

const callFindings = ({ results, showsForms }: Survey, named: ReadonlySet<string>, host: string): Finding[] =>
  [...results].flatMap(([name, result]) => {
    const [subject, failure] = [toolSubject(name), failureOf(result)];
    if (result.failure?.code === "invalid-response")
      return [
        invalidPayload("error", subject, result.failure.message, "Return a result as the MCP schema says."),
      ];
    if (!showsForms && result.showedForm) return [untriedFormFinding(subject, host)];
    if (!showsForms && needsForm(result)) return [formFinding(subject, host)];
    if (failure === undefined || !named.has(name)) return [];
    const fix = "See that the arguments given with --call suit the tool.";
    return [invalidPayload("note", subject, `The call failed. ${failure}`, fix)];
  });

/** Records what is wrong whatever the host. `named` are the tools that the user had called. */
export function judgeProtocol(
  verdicts: Verdicts,
  hosts: readonly ProfileName[],
  survey: Survey,
  named: ReadonlySet<string>,
): void {
  verdicts.record(serverRow, hosts, [
    ...listingFindings(survey),
    ...violationFindings(survey),
    ...callFindings(survey, named, familyOf(hosts[0] ?? "").title),
    ...outputFindings(survey),
  ]);
  for (const tool of survey.tools) {
    const findings = unreadAppKeys(tool, survey);
    if (findings.length > 0) verdicts.record(appRow(tool.name), hosts, findings);
  }
}
