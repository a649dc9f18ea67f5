import { type Finding, valueAt } from "@extgen/sdk/internal";
import type { Tool } from "@modelcontextprotocol/client";
import jsTokens from "js-tokens";
import type { Scan } from "../../check/document/scan.js";
import type { Visit } from "../../check/family.js";
import { resourceSubject, toolSubject } from "../../check/findings.js";
import { appRow, type Verdicts } from "../../check/verdicts.js";
import { uiUriOf } from "../../core/ui-resource.js";
import { platformOf } from "./feature-rows.js";

// OpenAI's older Apps SDK is in neither spec, so only ChatGPT has it, and we don't simulate it.

const templateKey = "openai/outputTemplate";
const globals = ["window", "globalThis", "self"];
const blank = /Comment$|^WhiteSpace$|^LineTerminator/;

/** By tokens, so that a mention in a string or a comment doesn't count. */
function readsGlobal(code: string): boolean {
  if (!/[.["'`]\s*openai\b/.test(code)) return false;
  let [object, access] = ["", ""];
  for (const { type, value } of jsTokens(code)) {
    if (blank.test(type)) continue;
    const isRead =
      access === "[" ? value.slice(1, -1) === "openai" : access.endsWith(".") && value === "openai";
    if (isRead && globals.includes(object)) return true;
    [object, access] = [access, value];
  }
  return false;
}

const known = new WeakMap<Scan, boolean>();

export function usesGlobal(scan: Scan): boolean {
  const uses = known.get(scan) ?? scan.scripts.some(({ code }) => readsGlobal(code));
  known.set(scan, uses);
  return uses;
}

function templateFindings(tool: Tool, isChatGPT: boolean): Finding[] {
  if (valueAt(tool._meta, [templateKey]) === undefined) return [];
  const outcome = isChatGPT
    ? "which is in no spec, so the App was not examined"
    : "which this host lacks, so it shows no App";
  return [
    {
      rule: "apps-sdk",
      severity: "warning",
      subject: toolSubject(tool.name),
      message: `It names its App only by _meta["${templateKey}"] of OpenAI's older Apps SDK, ${outcome}.`,
      fix: "Set _meta.ui.resourceUri too, and serve an MCP App there.",
    },
  ];
}

const globalFinding = (uri: string): Finding => ({
  rule: "apps-sdk",
  severity: "warning",
  subject: resourceSubject(uri),
  message: "It uses window.openai, of OpenAI's older Apps SDK. This host lacks it: only ChatGPT defines it.",
  fix: "Talk to the host through MCP Apps, as with connectApp, or see that the App works where it is undefined.",
});

export function judgeAppsSdk(verdicts: Verdicts, { hosts, survey }: Visit): void {
  const isChatGPT = hosts.some(platformOf);
  for (const tool of survey.tools) {
    const uri = uiUriOf(tool);
    const scan = survey.scans.get(uri ?? "");
    const findings = uri
      ? !isChatGPT && scan && usesGlobal(scan)
        ? [globalFinding(uri)]
        : []
      : templateFindings(tool, isChatGPT);
    if (findings.length > 0) verdicts.record(appRow(tool.name), hosts, findings);
  }
}
