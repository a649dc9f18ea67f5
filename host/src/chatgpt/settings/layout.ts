import {
  isSettingSchema,
  isSettingsItem,
  type SettingSchema,
  type SettingsItem,
  type SettingsReadResult,
} from "@extgen/sdk/openai";
import { isRecord } from "@extgen/sdk/internal";
import type { Tool } from "@modelcontextprotocol/client";
import { titleOf, uiUriOf } from "../../core/ui-resource.js";
import { rawField } from "../tool-results.js";

export interface SettingControl {
  readonly kind: "property";
  readonly property: string;
  readonly setting: SettingSchema;
}

export interface SettingButton {
  readonly kind: "tool";
  readonly tool: string;
  /** The tool's own, whatever the layout says. */
  readonly title: string;
  readonly description: string | undefined;
  /** Whether it opens an App in a modal, in place of a spinner and a tooltip. */
  readonly opensApp: boolean;
}

export interface SettingsSection {
  readonly title: string;
  readonly items: readonly (SettingControl | SettingButton)[];
}

export interface Layout {
  readonly settings: Record<string, SettingSchema>;
  readonly groups: readonly SettingsSection[];
}

const otherSettings = "Other settings";

type Group = NonNullable<SettingsReadResult["layout"]>[number];

const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

export const declaredSettings = (result: unknown): unknown =>
  rawField<SettingsReadResult["schema"]>(rawField<SettingsReadResult>(result, "schema"), "properties");

/** All that can be drawn of a read result. A setting is shown once, and what is malformed or unknown never. */
export function layOut(result: unknown, tools: readonly Tool[]): Layout {
  const declared = declaredSettings(result);
  const known = Object.entries(isRecord(declared) ? declared : {}).flatMap(([property, setting]) =>
    isSettingSchema(setting) ? [[property, setting] as const] : [],
  );
  const unplaced = new Map(known);
  const toolsByName = new Map(tools.map((tool) => [tool.name, tool]));

  function place(item: SettingsItem): SettingControl | SettingButton | undefined {
    switch (item.kind) {
      case "property": {
        const setting = unplaced.get(item.property);
        unplaced.delete(item.property);
        return setting && { ...item, setting };
      }
      case "tool": {
        const tool = toolsByName.get(item.tool);
        const { description } = item;
        return tool && { ...item, description, title: titleOf(tool), opensApp: uiUriOf(tool) !== undefined };
      }
      default:
        return item satisfies never;
    }
  }

  const section = (title: unknown, items: readonly unknown[]): SettingsSection[] => {
    if (typeof title !== "string") return [];
    const placed = items.flatMap((item) => (isSettingsItem(item) && place(item)) || []);
    return placed.length > 0 ? [{ title, items: placed }] : [];
  };
  const listed = listOf(rawField<SettingsReadResult>(result, "layout")).flatMap((group) =>
    section(rawField<Group>(group, "title"), listOf(rawField<Group>(group, "items"))),
  );
  const rest = Array.from(
    unplaced.keys(),
    (property) => ({ kind: "property", property }) satisfies SettingsItem,
  );
  return { settings: Object.fromEntries(known), groups: [...listed, ...section(otherSettings, rest)] };
}
