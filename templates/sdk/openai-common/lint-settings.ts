import type { SettingsGroup, SettingsReadResult } from "../openai/types/index.js";
import { checkSettingsReadResult, isSettingsItem } from "../openai/validators/index.js";
import type { Finding } from "../runtime/finding.js";
import type { Issue } from "../runtime/issue.js";
import { isRecord, valueAt } from "../runtime/slot-access.js";
import { argumentRefusal } from "../runtime/tool-input.js";
import { lintPattern, type PatternOptions } from "./field-values.js";
import { about, malformed, quoted } from "./finding.js";
import { rawField, rawList } from "./raw-fields.js";
import { checkSettingValues } from "./setting-values.js";
import { toolsByName } from "./tool-facts.js";

export interface SettingsLintOptions extends PatternOptions {
  /** The server's listed tools. Without them, the buttons of the layout aren't checked. */
  tools?: readonly unknown[];
}

type LayoutItem = SettingsGroup["items"][number];

const subject = "settings";
const itemKinds = Object.keys({ property: true, tool: true } satisfies Record<LayoutItem["kind"], true>);

function isUnknownItem(item: unknown): boolean {
  const kind = rawField<LayoutItem>(item, "kind");
  return typeof kind === "string" && !itemKinds.includes(kind) && !isSettingsItem(item);
}

/** A read result without the layout items whose kind the spec lacks, which a host skips. */
export function withKnownLayout(result: unknown): unknown {
  const groups = rawField<SettingsReadResult>(result, "layout");
  if (!isRecord(result) || !Array.isArray(groups)) return result;
  const layout = groups.map((group: unknown) => {
    const items = rawField<SettingsGroup>(group, "items");
    if (!isRecord(group) || !Array.isArray(items)) return group;
    return {
      ...group,
      ["items" satisfies keyof SettingsGroup]: items.filter((item) => !isUnknownItem(item)),
    };
  });
  return { ...result, ["layout" satisfies keyof SettingsReadResult]: layout };
}

function findingOf(issue: Issue): Finding[] {
  const { error } = about(subject);
  if (issue.path[0] === ("values" satisfies keyof SettingsReadResult)) {
    return [
      error(
        "settings-values-complete",
        issue.message,
        "Give every setting its current value or its default.",
      ),
    ];
  }
  if (issue.path[0] === ("layout" satisfies keyof SettingsReadResult)) {
    return [
      error("settings-layout", issue.message, "Lay out only groups of declared settings and listed tools."),
    ];
  }
  return malformed(subject, "settings", [issue]);
}

const ignoredTitle = (tool: string): Finding =>
  about(subject).note(
    "settings-layout",
    `The button for ${quoted(tool)} has a title, which is deprecated and not shown.`,
    "Give the tool itself that title.",
  );

function lintItem(
  item: LayoutItem,
  { schema }: SettingsReadResult,
  tools?: Map<unknown, unknown>,
): Finding[] {
  const broken = (message: string, fix: string) => [about(subject).error("settings-layout", message, fix)];
  switch (item.kind) {
    case "property":
      if (Object.hasOwn(schema.properties, item.property)) return [];
      return broken(
        `The layout has ${quoted(item.property)}, which is no setting.`,
        "Declare it, or take it out.",
      );
    case "tool": {
      const refusal =
        tools && (tools.has(item.tool) ? argumentRefusal(tools.get(item.tool), []) : "it isn't listed");
      if (!refusal) return valueAt(item, ["title"]) === undefined ? [] : [ignoredTitle(item.tool)];
      return broken(
        `A button calls the tool ${quoted(item.tool)} with {}, but ${refusal}.`,
        "Name a tool of this server that accepts {}.",
      );
    }
    default:
      item satisfies never;
      return [];
  }
}

/** What is wrong with the structured content that a read-settings tool returned. */
export function lintSettings(result: unknown, options: SettingsLintOptions = {}): Finding[] {
  const { error, warning } = about(subject);
  const skipped = rawList<SettingsReadResult>(result, "layout")
    .flatMap((group) => rawList<SettingsGroup>(group, "items").filter(isUnknownItem))
    .map(
      (item) =>
        `The spec has no layout item of kind ${quoted(rawField<LayoutItem>(item, "kind"))}, so it is skipped.`,
    )
    .map((message) => warning("unknown-variant", message, `Use one of: ${itemKinds.join(", ")}.`));
  const known = withKnownLayout(result);
  const issues = checkSettingsReadResult(known);
  if (issues.length > 0) return [...skipped, ...issues.flatMap(findingOf)];
  const settings = known as SettingsReadResult;
  const tools = options.tools && toolsByName(options.tools);
  const unmatchable = Object.entries(settings.schema.properties).flatMap(([name, setting]) =>
    setting.type === "string"
      ? lintPattern(`setting ${quoted(name)}`, "valid-payload", setting.pattern, options)
      : [],
  );
  const wrongValues = checkSettingValues(settings.schema, settings.values, {
    ...options,
    unmatchable: unmatchable.length > 0 ? "skip" : options.unmatchable,
  }).map((issue) =>
    error(
      "settings-values-complete",
      `Invalid value: ${issue.message}`,
      "Give a value that the setting's own schema allows.",
    ),
  );
  const layout = (settings.layout ?? []).flatMap(({ items }) =>
    items.flatMap((item) => lintItem(item, settings, tools)),
  );
  return [...skipped, ...unmatchable, ...wrongValues, ...layout];
}
