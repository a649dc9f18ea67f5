import {
  declaredEntrypoints,
  entrypointKinds,
  type ExtensionName,
  lintEntrypoint,
  lintMentionResult,
  lintMentions,
  lintSettings,
  lintSettingsTools,
  lintToolUi,
  lintUiContents,
  mentionToolOf,
  type RuleName,
  slots,
} from "@extgen/sdk/openai";
import { rawSlot, readSlot, type Slot, valueAt } from "@extgen/sdk/runtime";
import type { Tool } from "@modelcontextprotocol/client";
import type { Finding } from "../core/recorder.js";
import { appItemOf, uiUriOf } from "../core/ui-resource.js";
import { compareEras, type Eras } from "./eras.js";
import type { Feature } from "./features.js";
import { at, failureOf, isCommon, resourceSubject, toolSubject } from "./findings.js";
import type { Survey } from "./survey.js";

function openingFindings({ name }: Tool, { results }: Survey): Finding[] {
  const result = results.get(name);
  const failure = result && failureOf(result);
  if (failure === undefined) return [];
  return [
    {
      rule: "entrypoint-arguments" satisfies RuleName,
      severity: "warning",
      subject: toolSubject(name),
      message: `Opening the entrypoint failed. ${failure}`,
      fix: "Let the tool succeed with the arguments that its entrypoint sends.",
    },
  ];
}

function entrypointFeatures(tool: Tool, survey: Survey): Feature[] {
  const entries = declaredEntrypoints(tool);
  const shared = entries.length > 0 ? [...lintToolUi(tool), ...openingFindings(tool, survey)] : [];
  return Object.entries(entrypointKinds).flatMap(([type, { extension }]): Feature[] => {
    const own = entries.filter((entry) => valueAt(entry, ["type"]) === type);
    if (own.length === 0) return [];
    const feature = {
      extension,
      findings: [...own.flatMap((entry) => lintEntrypoint(entry, tool)), ...shared],
      apps: [tool.name],
    };
    return extension === "globalEntrypoint" ? [feature, { extension: "deepLinks", findings: [] }] : [feature];
  });
}

function displayModeFeatures(tool: Tool, { resources }: Survey): Feature[] {
  const uri = uiUriOf(tool) ?? "";
  const item = appItemOf(uri, resources.get(uri)?.value?.contents ?? []);
  if (rawSlot(slots.displayModes, item) === undefined) return [];
  const findings = at(resourceSubject(uri), lintUiContents(item));
  return [{ extension: "displayModes", findings, apps: [tool.name] }];
}

/** Checks what a tool returned, or says why that wasn't possible. */
async function resultFindings(
  { results }: Survey,
  tool: Tool | undefined,
  rule: RuleName,
  lint: (content: unknown) => Finding[] | Promise<Finding[]>,
): Promise<Finding[]> {
  if (!tool) return [];
  const about = { rule, subject: toolSubject(tool.name) };
  const result = results.get(tool.name);
  if (!result) {
    const fix = "Mark it read-only and not destructive, or name it with --call.";
    return [{ ...about, severity: "note", message: "It was not called, so its result is unchecked.", fix }];
  }
  const failure = failureOf(result);
  if (failure === undefined) return lint(result.value?.structuredContent);
  return [
    { ...about, severity: "error", message: `The call failed. ${failure}`, fix: "Let the call succeed." },
  ];
}

async function settingsFindings(survey: Survey): Promise<Finding[]> {
  const { info, tools } = survey;
  const readTool = readSlot(slots.settingsCapability, info.capabilities)?.readTool;
  const tool = tools.find(({ name }) => name === readTool);
  const lint = async (content: unknown) => {
    const { matchPattern } = await import("@extgen/sdk/patterns");
    return lintSettings(content, { tools, matchPattern });
  };
  const ofResult = await resultFindings(survey, tool, "settings-read-tool", lint);
  return [...lintSettingsTools(info.capabilities, tools), ...ofResult];
}

async function mentionFindings(survey: Survey, tool: Tool | undefined): Promise<Finding[]> {
  const lint = (content: unknown) => lintMentionResult(tool, content);
  const ofResult = await resultFindings(survey, tool, "valid-payload", lint);
  return [...lintMentions(survey.info.capabilities, survey.tools), ...ofResult];
}

function formFeatures({ sawForm, violations }: Survey): Feature[] {
  const findings = violations.filter((violation) => !isCommon(violation));
  return sawForm || findings.length > 0 ? [{ extension: "forms", findings }] : [];
}

/** The extensions that the server uses, as far as they show from outside. */
export async function featuresOf(survey: Survey, eras: Eras): Promise<Feature[]> {
  const advertised = (extension: ExtensionName, slot: Slot, findings: Finding[], isMarked = false) =>
    isMarked || Object.values(eras).some(({ capabilities }) => rawSlot(slot, capabilities) !== undefined)
      ? [{ extension, findings: [...compareEras(slot, eras), ...findings] }]
      : [];
  const searchTool = mentionToolOf(survey.info.capabilities, survey.tools);
  return [
    ...survey.tools.flatMap((tool) => entrypointFeatures(tool, survey)),
    ...survey.tools.flatMap((tool) => displayModeFeatures(tool, survey)),
    ...advertised("settings", slots.settingsCapability, await settingsFindings(survey)),
    ...advertised(
      "mentions",
      slots.mentionsCapability,
      await mentionFindings(survey, searchTool),
      !!searchTool,
    ),
    ...formFeatures(survey),
  ];
}
