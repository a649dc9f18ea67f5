import {
  declaresApp,
  argumentRefusal,
  type Finding,
  lintListedResource,
  readSlot,
  valueAt,
} from "@extgen/sdk/internal";
import { slots } from "@extgen/sdk/openai";
import {
  declaredEntrypoints,
  entrypointKinds,
  entrypointsOf,
  lintEntrypoint,
  lintToolUi,
  mentionToolOf,
} from "@extgen/sdk/openai-internal";
import type { Tool } from "@modelcontextprotocol/client";
import { unreadableApp, unusableCspEntries, unusableUri } from "../../check/apps.js";
import type { Call } from "../../check/caller.js";
import { at, resourceSubject } from "../../check/findings.js";
import type { Catalogue, Survey } from "../../check/survey.js";
import { unreadCapabilities } from "../../check/unread-keys.js";
import { appCallsRow, appRow, serverRow, type Verdicts } from "../../check/verdicts.js";
import type { ProfileName } from "../../core/registry.js";
import { appItemOf, uiUriOf } from "../../core/ui-resource.js";
import { mimeTypeFindings } from "../mime-type.js";
import { emptySearch } from "./input-schemas.js";
import { reportedFindings } from "./reported.js";
import { unreadToolKeys } from "./unread-keys.js";

const opensWithNoArguments = (tool: Tool): boolean =>
  entrypointsOf(tool).some(({ type }) => entrypointKinds[type].argumentKeys.length === 0);

const isOfKnownType = (entry: unknown): boolean =>
  Object.keys(entrypointKinds).some((type) => type === valueAt(entry, ["type"]));

/** What ChatGPT calls with no model: entrypoints, the settings page and the mention picker. */
export function calls({ info: { capabilities }, tools }: Catalogue): Call[] {
  const readTool = readSlot(slots.settingsCapability, capabilities)?.readTool;
  const searchTool = mentionToolOf(capabilities, tools);
  const planned = tools
    .filter((tool) => tool.name === readTool || opensWithNoArguments(tool))
    .map((tool): Call => [tool, {}]);
  if (searchTool) planned.push([searchTool, emptySearch]);
  return planned.filter(([tool, args]) => !argumentRefusal(tool, Object.keys(args)));
}

function resourceFindings(uri: string, survey: Survey): Finding[] {
  const item = appItemOf(uri, survey.resources.get(uri)?.value?.contents ?? []);
  const ofItem = item
    ? [...mimeTypeFindings(uri, item), ...lintListedResource(survey.listed.get(uri) ?? { uri }, [item])]
    : [];
  return [
    ...unreadableApp(uri, survey),
    ...unusableCspEntries(uri, survey),
    ...at(resourceSubject(uri), ofItem),
  ];
}

export function judge(verdicts: Verdicts, hosts: readonly ProfileName[], survey: Survey): void {
  verdicts.record(serverRow, hosts, [
    ...unreadCapabilities(survey.info.capabilities, Object.values(slots)),
    ...survey.tools.flatMap(reportedFindings),
  ]);
  const ofResource = new Map([...survey.resources.keys()].map((uri) => [uri, resourceFindings(uri, survey)]));
  for (const tool of survey.tools) {
    // An entrypoint of a known type has its own row.
    const unknown = declaredEntrypoints(tool).filter((entry) => !isOfKnownType(entry));
    const findings: Finding[] = [
      ...lintToolUi(tool),
      ...unreadToolKeys(tool, survey),
      ...unknown.flatMap((entry) => lintEntrypoint(entry, tool)),
    ];
    if (declaresApp(tool))
      findings.push(...unusableUri(tool), ...(ofResource.get(uiUriOf(tool) ?? "") ?? []));
    if (declaresApp(tool) || findings.length > 0) verdicts.record(appRow(tool.name), hosts, findings);
  }
  if (survey.tools.some(declaresApp)) verdicts.record(appCallsRow, hosts, []);
}
