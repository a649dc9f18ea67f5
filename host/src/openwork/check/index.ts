import type { Finding } from "@extgen/sdk/internal";
import type { RuleName } from "@extgen/sdk/openwork";
import {
  appUriOf,
  lintAnnotations,
  lintAppCall,
  lintCatalogue,
  lintLaunchTool,
  lintListedResource,
  lintReservedKeys,
  lintResource,
  lintResult,
  lintTransport,
  declaresApp,
  runsAutomatically,
} from "@extgen/sdk/openwork-rules";
import type { Tool } from "@modelcontextprotocol/client";
import type { ProfileName } from "../../core/registry.js";
import { isVisibleTo } from "../../core/ui-resource.js";
import type { FamilyCheck } from "../../check/family.js";
import { at, failureOf, needsForm, resourceSubject, toolSubject } from "../../check/findings.js";
import { appCallsRow, appRow, type Verdicts, serverRow } from "../../check/verdicts.js";
import type { Survey } from "../../check/survey.js";
import { type Surface, surfaceNames, surfaces } from "../surfaces.js";

function surfaceOf(host: ProfileName): Surface | undefined {
  const name = surfaceNames.find((surface) => host === `openwork-${surface}`);
  return name && surfaces[name];
}

function resourceFindings(uri: string, { resources, listed }: Survey): Finding[] {
  const { value, failure } = resources.get(uri) ?? {};
  const subject = resourceSubject(uri);
  if (!value) {
    const rule = "one-content-item" satisfies RuleName;
    const fix = "Serve the App's HTML at that URI.";
    return [{ rule, severity: "error", subject, message: failure?.message ?? "", fix }];
  }
  const ofEntry = lintListedResource(listed.get(uri) ?? { uri }, value.contents);
  return at(subject, [...lintResource(uri, value.contents), ...ofEntry]);
}

function tileFindings({ name }: Tool, { results }: Survey): Finding[] {
  const result = results.get(name);
  // That has a finding of its own, with the true cause.
  if (result && needsForm(result)) return [];
  const failure = result && failureOf(result);
  if (failure === undefined) return result?.value ? lintResult(name, result.value) : [];
  return [
    {
      rule: "tile-needs-success" satisfies RuleName,
      severity: "warning",
      subject: name,
      message: `The call failed, and a tile shows only a success. ${failure}`,
      fix: "Let it succeed, or list the arguments that it needs as required.",
    },
  ];
}

function judgeApps(verdicts: Verdicts, hosts: readonly ProfileName[], survey: Survey): void {
  const tiles = hosts.filter((host) => surfaceOf(host)?.tile);
  const ofResource = new Map([...survey.resources.keys()].map((uri) => [uri, resourceFindings(uri, survey)]));
  for (const tool of survey.tools.filter(declaresApp)) {
    const [row, subject] = [appRow(tool.name), toolSubject(tool.name)];
    // Clicks have a row of their own, and matter only where an App can call tools.
    const ofTool = lintLaunchTool(tool).filter(({ rule }) => rule !== "read-only-annotation");
    const ofResult = lintReservedKeys(tool.name, survey.results.get(tool.name)?.value);
    const ofDocument = ofResource.get(appUriOf(tool) ?? "") ?? [];
    verdicts.record(row, hosts, [...at(subject, [...ofTool, ...ofResult]), ...ofDocument]);
    verdicts.record(row, tiles, at(subject, tileFindings(tool, survey)));
  }
}

const noCalls = ({ name }: Tool): Finding => ({
  rule: "capability-required" satisfies RuleName,
  severity: "note",
  subject: toolSubject(name),
  message: "Only an App can call it, and an App in a read-only view can call no tools.",
  fix: "Let the App show its first result without further calls.",
});

/** Helpers that are bound to an App which no tool of the model opens, so no open App may call them. */
function strandedHelpers(tools: readonly Tool[], hostTools: ReadonlySet<Tool>): Finding[] {
  const opened = new Set(
    tools.filter((tool) => isVisibleTo("model", tool)).flatMap((tool) => appUriOf(tool) ?? []),
  );
  const [someApp] = opened;
  if (someApp === undefined) return [];
  return (
    tools
      .filter((tool) => !opened.has(appUriOf(tool) ?? someApp) && !hostTools.has(tool))
      .flatMap((tool) => at(toolSubject(tool.name), lintAppCall(tool, someApp)))
      // A note, since such a tool may be meant for a settings button or a preview.
      .map((finding) => ({ ...finding, severity: "note" }))
  );
}

function judgeAppCalls(
  verdicts: Verdicts,
  hosts: readonly ProfileName[],
  { tools, results }: Survey,
  hostTools: ReadonlySet<Tool>,
): void {
  if (!tools.some(declaresApp)) return;
  const callable = tools.filter((tool) => isVisibleTo("app", tool));
  const findings = callable.flatMap((tool) => {
    const { name } = tool;
    const result = results.get(name)?.value;
    const ofResult = result ? [...lintResult(name, result), ...lintReservedKeys(name, result)] : [];
    return at(toolSubject(name), [...lintAnnotations(tool), ...ofResult]);
  });
  findings.push(...strandedHelpers(callable, hostTools));
  const writable = hosts.filter((host) => surfaceOf(host)?.writable);
  const readOnly = hosts.filter((host) => !writable.includes(host));
  verdicts.record(appCallsRow, writable, findings, callable.every(runsAutomatically) ? "ok" : "click");
  verdicts.record(
    appCallsRow,
    readOnly,
    callable.filter((tool) => !hostTools.has(tool) && !isVisibleTo("model", tool)).map(noCalls),
    "unsupported",
  );
}

function judge(
  verdicts: Verdicts,
  hosts: readonly ProfileName[],
  survey: Survey,
  hostTools: ReadonlySet<Tool>,
): void {
  const { info, tools, listing } = survey;
  const size = { tools: tools.length, pages: listing.value?.pages ?? 0 };
  verdicts.record(serverRow, hosts, [...lintTransport(info.kind), ...lintCatalogue(size)]);
  judgeApps(verdicts, hosts, survey);
  judgeAppCalls(verdicts, hosts, survey, hostTools);
}

export const check: FamilyCheck = { judge };
