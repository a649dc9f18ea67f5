import { unknownChoice } from "@extgen/sdk/internal";
import type { CheckReport } from "../report.js";
import { formatGithub } from "./github.js";
import { formatHtml } from "./html.js";
import type { FormatOptions } from "./options.js";
import { formatText } from "./text.js";

export { hasFailed } from "./wording.js";

// A CI runner acts on `##[` anywhere in a line. The escape leaves the parsed value as it is.
const formatJson = (report: CheckReport): string =>
  JSON.stringify({ ...report, screenshots: undefined }, undefined, 2).replaceAll("##", "#\\u0023");

const formatters = { text: formatText, json: formatJson, github: formatGithub, html: formatHtml };

export type Format = keyof typeof formatters;

/** A report as the command prints it, without the last line break. */
export function formatReport(
  report: CheckReport,
  format: Format = "text",
  options: FormatOptions = {},
): string {
  if (!Object.hasOwn(formatters, format)) throw unknownChoice("format", format, Object.keys(formatters));
  return formatters[format](report, options);
}
