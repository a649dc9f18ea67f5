import { argumentRefusal } from "@extgen/sdk/internal";
import { type Finding, messageOf, readSlot, valueAt } from "@extgen/sdk/internal";
import { slots } from "@extgen/sdk/openai";
import {
  declaredEntrypoints,
  entrypointKinds,
  entrypointsOf,
  lintEntrypoint,
  lintToolUi,
  mentionToolOf,
} from "@extgen/sdk/openai-internal";
import { lintListedResource, declaresApp } from "@extgen/sdk/openwork-rules";
import type { Tool } from "@modelcontextprotocol/client";
import { mimeTypeFindings } from "../chatgpt/mime-type.js";
import type { ProfileName } from "../core/create-host.js";
import { appItemOf, appUriIn, uiResourceOf, uiUriOf } from "../core/ui-resource.js";
import type { Call } from "./caller.js";
import { at, invalidPayload, resourceSubject, toolSubject } from "./findings.js";
import { emptySearch } from "./input-schemas.js";
import { appCallsRow, appRow, type Ledger, serverRow } from "./ledger.js";
import { strayCapabilities, strayChatGPTKeys } from "./stray-keys.js";
import type { Catalogue, Survey } from "./survey.js";

const opensWithNoArguments = (tool: Tool): boolean =>
  entrypointsOf(tool).some(({ type }) => entrypointKinds[type].argumentKeys.length === 0);

const isOfKnownType = (entry: unknown): boolean =>
  Object.keys(entrypointKinds).some((type) => type === valueAt(entry, ["type"]));

/** What ChatGPT calls with no model: entrypoints, the settings page and the mention picker. */
export function chatgptCalls({ info: { capabilities }, tools }: Catalogue): Call[] {
  const readTool = readSlot(slots.settingsCapability, capabilities)?.readTool;
  const searchTool = mentionToolOf(capabilities, tools);
  const calls = tools
    .filter((tool) => tool.name === readTool || opensWithNoArguments(tool))
    .map((tool): Call => [tool, {}]);
  if (searchTool) calls.push([searchTool, emptySearch]);
  return calls.filter(([tool, args]) => !argumentRefusal(tool, Object.keys(args)));
}

/** The host's own reason for not showing an App, as a finding. */
function refusalBy(open: () => unknown, subject: string, fix: string): Finding[] {
  try {
    open();
    return [];
  } catch (error) {
    return [invalidPayload("error", subject, messageOf(error), fix)];
  }
}

function resourceFindings(uri: string, { resources, listed }: Survey): Finding[] {
  const { value, failure } = resources.get(uri) ?? {};
  const subject = resourceSubject(uri);
  const item = value && appItemOf(uri, value.contents);
  const open = () => {
    if (failure) throw failure;
    uiResourceOf(uri, item);
  };
  const ofEntry = item ? lintListedResource(listed.get(uri) ?? { uri }, [item]) : [];
  const ofItem = at(subject, [...mimeTypeFindings(uri, item), ...ofEntry]);
  return [...refusalBy(open, subject, "Serve the App's HTML at that URI."), ...ofItem];
}

export function judgeForChatGPT(ledger: Ledger, hosts: readonly ProfileName[], survey: Survey): void {
  ledger.record(serverRow, hosts, strayCapabilities(survey.info));
  const ofResource = new Map([...survey.resources.keys()].map((uri) => [uri, resourceFindings(uri, survey)]));
  for (const tool of survey.tools) {
    // An entrypoint of a known type has its own row.
    const strays = declaredEntrypoints(tool).filter((entry) => !isOfKnownType(entry));
    const findings: Finding[] = [
      ...lintToolUi(tool),
      ...strayChatGPTKeys(tool, survey),
      ...strays.flatMap((entry) => lintEntrypoint(entry, tool)),
    ];
    if (declaresApp(tool)) {
      const fix = "Set it to the ui:// URI of the App's resource.";
      findings.push(
        ...refusalBy(() => appUriIn(tool), toolSubject(tool.name), fix),
        ...(ofResource.get(uiUriOf(tool) ?? "") ?? []),
      );
    }
    if (declaresApp(tool) || findings.length > 0) ledger.record(appRow(tool.name), hosts, findings);
  }
  if (survey.tools.some(declaresApp)) ledger.record(appCallsRow, hosts, []);
}
