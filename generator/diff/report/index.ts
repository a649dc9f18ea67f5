import { formatGithub } from "./github.js";
import { formatJson } from "./json.js";
import { formatMarkdown } from "./markdown.js";
import type { Report } from "./report.js";
import { formatText } from "./text.js";

const formatters = { text: formatText, markdown: formatMarkdown, json: formatJson, github: formatGithub };

export const formatReport = (report: Report, format: keyof typeof formatters): string =>
  formatters[format](report);
