import picocolors from "picocolors";
import wrapAnsi from "wrap-ansi";
import { inert } from "../../core/printable.js";
import type { CheckReport } from "../report.js";
import { gridLines } from "./grid.js";
import type { FormatOptions } from "./options.js";
import {
  counted,
  type FindingGroup,
  groupsOf,
  hasFailed,
  hostsLine,
  listed,
  serverLine,
  summaryLine,
} from "./wording.js";

const [narrowest, widest] = [40, 100];
const tints = { error: "red", warning: "yellow", note: "cyan" } as const;
const mostGroups = 200;
const supportRule = "platform-support";

export function formatText(
  report: CheckReport,
  { colour = false, width: columns, strict }: FormatOptions,
): string {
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

  // The grid has shown these, so they get a line each and not a block.
  const lackLine = ({ hosts, subjects, message }: FindingGroup) =>
    wrapped(`${listed(subjects)} ${colours.dim(`(${hostsLine(hosts, report.hosts)})`)}: ${message}`, "  ");

  const all = groupsOf(report);
  const lacks = all.filter(({ rule }) => rule === supportRule);
  const groups = all.filter(({ rule }) => rule !== supportRule);
  const lackBlock = [
    `${colours.bold(colours.cyan("note"))} ${colours.bold(supportRule)}`,
    ...lacks.map(lackLine),
    wrapped(`${colours.dim("Fix:")} ${[...new Set(lacks.map(({ fix }) => fix))].join(" ")}`, "  "),
  ];
  const hidden = groups.slice(mostGroups).reduce((sum, { subjects }) => sum + subjects.length, 0);
  const called = report.called.map((name) => JSON.stringify(name));
  const verdict = colours[hasFailed(report, strict) ? "red" : "green"](wrapped(summaryLine(report, strict)));
  return [
    colours.bold(wrapped(serverLine(report.server))),
    gridLines(report, colours, width).join("\n"),
    ...groups.slice(0, mostGroups).map(block),
    ...(hidden > 0 ? [wrapped(`And ${counted(hidden, "more finding")}. The JSON format has them all.`)] : []),
    ...(lacks.length > 0 ? [lackBlock.join("\n")] : []),
    `${colours.dim(wrapped(`Called ${listed(called) || "no tools"}.`))}\n${colours.bold(verdict)}`,
  ].join("\n\n");
}
