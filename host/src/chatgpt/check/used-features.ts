import { type Finding, rawSlot, readSlot, type Slot, valueAt } from "@extgen/sdk/internal";
import {
  type ExtensionName,
  isSettingsReadResult,
  lintMentions,
  lintSettings,
  lintSettingsTools,
  lintUiContents,
  type RuleName,
  slots,
} from "@extgen/sdk/openai";
import {
  declaredEntrypoints,
  entrypointKinds,
  lintEntrypoint,
  lintMentionResult,
  lintToolUi,
  mentionToolOf,
} from "@extgen/sdk/openai-internal";
import { matchPattern } from "@extgen/sdk/patterns";
import type { Tool } from "@modelcontextprotocol/client";
import type { Eras } from "../../check/family.js";
import { at, failureOf, isCommon, toolSubject } from "../../check/findings.js";
import { appOf, type Survey } from "../../check/survey.js";
import { isVisibleTo } from "../../core/ui-resource.js";
import { extendedKeywordIn } from "../forms/fields.js";
import { PendingForm } from "../forms/pending-form.js";
import { upgradeMentions } from "../older-shapes.js";
import { compareEras } from "./eras.js";
import type { Feature } from "./feature-rows.js";
import { fileInputFindings, searchInputFindings, updateInputFindings } from "./input-schemas.js";

function openingFindings({ name }: Tool, { results }: Survey): Finding[] {
  const result = results.get(name);
  const failure = result && failureOf(result);
  if (failure === undefined) return [];
  return [
    {
      rule: "entrypoint-arguments" satisfies RuleName,
      // An App still opens on a result with `isError`, and can show it.
      severity: result?.failure ? "error" : "warning",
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
    const ofInput = extension === "fileEntrypoint" ? fileInputFindings(tool) : [];
    const feature = {
      extension,
      findings: [...own.flatMap((entry) => lintEntrypoint(entry, tool)), ...ofInput, ...shared],
      apps: [tool.name],
      // An App with another kind of entrypoint needs no arguments, so a dashboard can open it too.
      isOnlyWayIn:
        extension === "fileEntrypoint" && own.length === entries.length && !isVisibleTo("model", tool),
    };
    return extension === "globalEntrypoint" ? [feature, { extension: "deepLinks", findings: [] }] : [feature];
  });
}

function displayModeFeatures(tool: Tool, survey: Survey): Feature[] {
  const { subject, item } = appOf(tool, survey);
  if (rawSlot(slots.displayModes, item) === undefined) return [];
  const findings = at(subject, lintUiContents(item));
  return [{ extension: "displayModes", findings, apps: [tool.name] }];
}

/** Checks what a tool returned, or says why that wasn't possible. */
function resultFindings(
  { results }: Survey,
  tool: Tool | undefined,
  rule: RuleName,
  lint: (content: unknown) => Finding[],
): Finding[] {
  if (!tool) return [];
  const about = { rule, subject: toolSubject(tool.name) };
  const result = results.get(tool.name);
  if (!result) {
    const fix = "Mark it read-only and not destructive, or name it with --call.";
    return [{ ...about, severity: "note", message: "It was not called, so its result is unchecked.", fix }];
  }
  const failure = failureOf(result);
  const error = (message: string, fix: string): Finding[] => [{ ...about, severity: "error", message, fix }];
  if (failure !== undefined) return error(`The call failed. ${failure}`, "Let the call succeed.");
  const content = result.value?.structuredContent;
  if (content !== undefined) return lint(content);
  return error(
    "Its result has no structuredContent.",
    "Return the data there. The host doesn't read content.",
  );
}

function settingsFindings(survey: Survey): Finding[] {
  const { info, tools } = survey;
  const capability = readSlot(slots.settingsCapability, info.capabilities);
  const [readTool, updateTool] = [capability?.readTool, capability?.updateTool].map((wanted) =>
    tools.find(({ name }) => name === wanted),
  );
  const lint = (content: unknown) => {
    const findings = lintSettings(content, { tools, matchPattern });
    // A wrong value says nothing about the update tool.
    if (!isSettingsReadResult(content) || findings.some(({ severity }) => severity === "error"))
      return findings;
    const declared = Object.keys(content.schema.properties).map((name) => [name, content.values[name]]);
    return [...findings, ...updateInputFindings(updateTool, Object.fromEntries(declared))];
  };
  const ofResult = resultFindings(survey, readTool, "settings-read-tool", lint);
  return [...lintSettingsTools(info.capabilities, tools), ...ofResult];
}

function mentionFindings(survey: Survey, tool: Tool | undefined): Finding[] {
  const lint = (content: unknown) => {
    const { value, findings } = upgradeMentions(tool?.name ?? "", content);
    return [...findings, ...lintMentionResult(tool, value)];
  };
  const ofResult = resultFindings(survey, tool, "valid-payload", lint);
  return [...lintMentions(survey.info.capabilities, survey.tools), ...searchInputFindings(tool), ...ofResult];
}

/** Whether the server has asked for a form that core MCP can't describe. */
export const sawExtendedForm = ({ forms }: Survey): boolean =>
  forms.some((form) => form instanceof PendingForm && extendedKeywordIn(form.schema) !== undefined);

function formFeatures(survey: Survey): Feature[] {
  const findings = survey.violations.filter((violation) => !isCommon(violation));
  return sawExtendedForm(survey) || findings.length > 0 ? [{ extension: "forms", findings }] : [];
}

/** The extensions that the server uses, as far as they show from outside. */
export function featuresOf(survey: Survey, eras: Eras): Feature[] {
  // Without the list, every tool that a capability names would seem to be missing.
  if (survey.listing.failure) return [];
  const advertised = (extension: ExtensionName, slot: Slot, findings: Finding[], isMarked = false) =>
    isMarked || Object.values(eras).some(({ capabilities }) => rawSlot(slot, capabilities) !== undefined)
      ? [{ extension, findings: [...compareEras(slot, eras), ...findings] }]
      : [];
  const searchTool = mentionToolOf(survey.info.capabilities, survey.tools);
  return [
    ...survey.tools.flatMap((tool) => entrypointFeatures(tool, survey)),
    ...survey.tools.flatMap((tool) => displayModeFeatures(tool, survey)),
    ...advertised("settings", slots.settingsCapability, settingsFindings(survey)),
    ...advertised("mentions", slots.mentionsCapability, mentionFindings(survey, searchTool), !!searchTool),
    ...formFeatures(survey),
  ];
}
