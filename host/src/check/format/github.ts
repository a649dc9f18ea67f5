import { inert } from "../../core/printable.js";
import type { CheckReport, Severity } from "../report.js";
import type { FormatOptions } from "./options.js";
import { groupsOf, hostsLine, listed, summaryLine } from "./wording.js";

const levels: Record<Severity, string> = { error: "error", warning: "warning", note: "notice" };

const escaped = (text: string, special: RegExp): string => inert(text).replace(special, encodeURIComponent);

/** One workflow command for each group of findings. */
export function formatGithub(report: CheckReport, { strict }: FormatOptions): string {
  const annotations = groupsOf(report).map(({ rule, severity, hosts, subjects, message, fix }) => {
    const title = `${rule} (${hostsLine(hosts, report.hosts)})`;
    const body = `${listed(subjects)}: ${message}\nFix: ${fix}`;
    return `::${levels[severity]} title=${escaped(title, /[%\r\n:,]/g)}::${escaped(body, /[%\r\n]/g)}`;
  });
  return [...annotations, summaryLine(report, strict)].join("\n");
}
