import {
  describeIssues,
  type Finding,
  type HostSpec,
  type Operation,
  rawSlot,
  valueAt,
} from "@extgen/sdk/internal";
import { lintSlots } from "../core/slot-findings.js";
import type { Call } from "./caller.js";
import type { Visit } from "./family.js";
import { failureOf, invalidPayload, resourceSubject, toolSubject } from "./findings.js";
import type { Catalogue, Survey } from "./survey.js";
import { misspelt, unreadCapabilities } from "./unread-keys.js";
import { featureRow, type Verdicts } from "./verdicts.js";

/** What the survey saw, by the carrier that it is. */
function holdersOf({
  info,
  tools,
  listed,
  resources,
  results,
}: Survey): [carrier: string, holder: unknown, subject: string][] {
  const holders: ReturnType<typeof holdersOf> = [["server-capabilities", info.capabilities, "capabilities"]];
  for (const tool of tools) holders.push(["tool", tool, toolSubject(tool.name)]);
  for (const [uri, entry] of listed) holders.push(["resource", entry, resourceSubject(uri)]);
  for (const [uri, { value }] of resources) {
    for (const item of value?.contents ?? []) holders.push(["resource-contents", item, resourceSubject(uri)]);
  }
  for (const [name, { value }] of results) holders.push(["result:tools/call", value, toolSubject(name)]);
  return holders;
}

/** The name that the server's capability gives for a tool role. */
function toolOfRole(
  { kind, capability, toolField = "" }: Operation,
  capabilities: unknown,
): string | undefined {
  const name =
    kind === "tool" && capability ? valueAt(rawSlot(capability, capabilities), [toolField]) : undefined;
  return typeof name === "string" ? name : undefined;
}

/** The tools in a role that takes no arguments. */
export const roleCalls = ({ info, tools, specs }: Catalogue): Call[] =>
  specs
    .flatMap(({ operations }) => Object.values(operations))
    .filter((role) => role.params({}).length === 0)
    .flatMap((role) => tools.filter(({ name }) => name === toolOfRole(role, info.capabilities)))
    .map((tool) => [tool, {}]);

function roleFindings(role: Operation, { info, tools, results, listing }: Survey): Finding[] {
  const name = toolOfRole(role, info.capabilities);
  if (name === undefined || listing.failure) return [];
  const finding = (severity: Finding["severity"], message: string, fix: string) => [
    invalidPayload(severity, toolSubject(name), message, fix),
  ];
  if (!tools.some((tool) => tool.name === name))
    return finding(
      "error",
      `The capability names it as its ${role.toolField}, but it isn't listed.`,
      "List the tool, or correct the name.",
    );
  const outcome = results.get(name);
  if (!outcome)
    return finding("note", "It was not called, so its result is unchecked.", "Name it with --call.");
  const failure = failureOf(outcome);
  if (failure !== undefined) return finding("error", `The call failed. ${failure}`, "Let the call succeed.");
  const issues = role.result?.(outcome.value?.structuredContent) ?? [];
  if (issues.length === 0) return [];
  return finding(
    "error",
    `Its structuredContent is not valid: ${describeIssues(issues)}`,
    "Return what the spec declares.",
  );
}

/** Records a row for a spec that the user has loaded, and gives its findings. */
export function judgeSpec(verdicts: Verdicts, spec: HostSpec, { hosts, survey }: Visit): Finding[] {
  const slots = Object.values(spec.slots);
  const holders = holdersOf(survey);
  const findings = [
    ...unreadCapabilities(survey.info.capabilities, slots),
    ...holders.flatMap(([carrier, holder, subject]) => [
      ...lintSlots([spec], [carrier], holder, subject),
      ...(carrier === "server-capabilities"
        ? []
        : misspelt(
            subject,
            holder,
            slots.filter((slot) => slot.carrier === carrier).map(({ path }) => path),
          )),
    ]),
    ...Object.values(spec.operations).flatMap((operation) => roleFindings(operation, survey)),
  ];
  const offered = slots.filter((slot) => holders.some(([carrier]) => slot.carrier === carrier));
  const isUsed = offered.some((slot) =>
    holders.some(([carrier, holder]) => slot.carrier === carrier && rawSlot(slot, holder) !== undefined),
  );
  if (offered.length > 0 && !isUsed) {
    const message = "The server has none of its capabilities and keys.";
    findings.push({
      rule: "spec-unused",
      severity: "warning",
      subject: `spec ${JSON.stringify(spec.name)}`,
      message,
      fix: "Advertise the extension, if the server has it.",
    });
  }
  verdicts.record(featureRow(spec.name), hosts, findings);
  return findings;
}
