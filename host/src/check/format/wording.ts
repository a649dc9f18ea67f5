import { familyOf, type ProfileName } from "../../core/registry.js";
import { type CheckFinding, type CheckReport, type ServerSummary, severities } from "../report.js";

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;

const vendorOf = (host: ProfileName): string => familyOf(host).title;

/** A profile's name without its family's: `phone` for `acme-phone`. */
export const placeOf = (host: ProfileName): string => host.slice(familyOf(host).name.length + 1) || host;

export const byVendor = (hosts: readonly ProfileName[]): [string, ProfileName[]][] =>
  [...new Set(hosts.map(vendorOf))].map((vendor) => [
    vendor,
    hosts.filter((host) => vendorOf(host) === vendor),
  ]);

/** "Acme desk, phone; Other". A vendor's name alone stands for all its profiles in the check. */
export function hostsLine(hosts: readonly ProfileName[], checked: readonly ProfileName[]): string {
  const phrases = byVendor(hosts).map(([vendor, own]) => {
    if (own.every((host) => placeOf(host) === host)) return own.join(", ");
    const isAll = own.length > 1 && own.length === checked.filter((host) => vendorOf(host) === vendor).length;
    return isAll ? vendor : `${vendor} ${own.map(placeOf).join(", ")}`;
  });
  return phrases.join("; ");
}

const mostListed = 12;

export function listed(items: readonly string[]): string {
  const rest = items.length - mostListed;
  return rest > 1 ? `${items.slice(0, mostListed).join(", ")} and ${rest} more` : items.join(", ");
}

export interface FindingGroup extends CheckFinding {
  readonly subjects: string[];
}

/** Findings that differ only in their subject, such as all the tools that need a click. */
export function groupsOf({ findings }: CheckReport): FindingGroup[] {
  const groups = new Map<string, FindingGroup>();
  for (const finding of findings) {
    const key = JSON.stringify({ ...finding, subject: undefined });
    const group = groups.get(key) ?? { ...finding, subjects: [] };
    group.subjects.push(finding.subject);
    groups.set(key, group);
  }
  return [...groups.values()];
}

/** Whether the command exits with 1. */
export const hasFailed = ({ counts }: CheckReport, strict = false): boolean =>
  counts.error > 0 || (strict && counts.warning > 0);

export function summaryLine(report: CheckReport, strict?: boolean): string {
  const { counts } = report;
  const tally = severities.map((severity) => counted(counts[severity], severity)).join(", ");
  const hasApps = report.grid.some(({ kind }) => kind === "app");
  const caveat = hasApps ? "" : " No App was checked, since no tool was listed with _meta.ui.resourceUri.";
  return `${hasFailed(report, strict) ? "Failed" : "Passed"}: ${tally}.${caveat}`;
}

export function serverLine({
  name = "Unnamed server",
  version = "",
  protocolVersions,
  tools,
}: ServerSummary): string {
  return `${`${name} ${version}`.trim()}: ${counted(tools, "tool")}, MCP ${protocolVersions.join(" and ")}`;
}
