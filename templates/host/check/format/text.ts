import picocolors from "picocolors";
import wrapAnsi from "wrap-ansi";
import { inert } from "../../core/printable.js";
import type { CheckReport, ServerSummary } from "../report.js";
import { gridLines } from "./grid.js";
import { counted, type FindingGroup, groupsOf, hostsLine, listed, summaryLine } from "./wording.js";

export interface TextOptions {
  /** Defaults to false. */
  colour?: boolean | undefined;
  /** In columns. Defaults to 100, which is also the most that is used. */
  width?: number | undefined;
}

const [narrowest, widest] = [40, 100];
const tints = { error: "red", warning: "yellow", note: "cyan" } as const;
const mostGroups = 200;

function serverLine({
  name = "Unnamed server",
  version = "",
  protocolVersions,
  tools,
}: ServerSummary): string {
  return `${`${name} ${version}`.trim()}: ${counted(tools, "tool")}, MCP ${protocolVersions.join(" and ")}`;
}

export function formatText(report: CheckReport, { colour = false, width: columns }: TextOptions): string {
  const colours = picocolors.createColors(colour);
  const width = Math.min(Math.max(columns || widest, narrowest), widest);
  const wrapped = (text: string, indent = "") =>
    wrapAnsi(inert(text), width - indent.length, { hard: true }).replace(/^/gm, indent);
  const block = ({ rule, severity, hosts, subjects, message, fix }: FindingGroup) => {
    const label = colours.bold(colours[tints[severity]](severity));
    return [
      wrapped(`${label} ${colours.bold(rule)} ${colours.dim(`(${hostsLine(hosts, report.hosts)})`)}`),
      wrapped(listed(subjects), "  "),
      wrapped(message, "  "),
      wrapped(`${colours.dim("Fix:")} ${fix}`, "  "),
    ].join("\n");
  };

  const groups = groupsOf(report);
  const hidden = groups.slice(mostGroups).reduce((sum, { subjects }) => sum + subjects.length, 0);
  const called = report.called.map((name) => JSON.stringify(name));
  const verdict = colours[report.counts.error > 0 ? "red" : "green"](summaryLine(report));
  return [
    colours.bold(wrapped(serverLine(report.server))),
    gridLines(report, colours, width).join("\n"),
    ...groups.slice(0, mostGroups).map(block),
    ...(hidden > 0 ? [`And ${counted(hidden, "more finding")}. The JSON format has them all.`] : []),
    `${colours.dim(wrapped(`Called ${listed(called) || "no tools"}.`))}\n${colours.bold(verdict)}`,
  ].join("\n\n");
}
