import type {
  SettingSchema,
  SettingsGroup,
  SettingsReadResult,
  SettingsUpdateArguments,
} from "../openai/types/index.js";
import { defined } from "../openai-common/defined.js";
import type { Frozen } from "../openai-common/frozen.js";
import type { ToolDetails } from "../runtime/server-receive.js";
import type { NoStrayKeys, ValueOf } from "./inference.js";
import type { SettingsStore } from "./settings-store.js";

/** A setting's schema, with the value that it has until someone changes it. */
export type SettingField = Frozen<SettingSchema> & { readonly default: string | number | boolean };
export type SettingFields = Readonly<Record<string, SettingField>>;

export type SettingValues<Fields extends SettingFields> = {
  -readonly [Name in keyof Fields]: ValueOf<Fields[Name]>;
};

export type SettingsButton = Extract<SettingsGroup["items"][number], { kind: "tool" }>;

export interface LayoutGroup<Name> {
  title: string;
  /** Settings by name, and buttons that call a tool of this server with `{}`. A button has its tool's title. */
  items: readonly (Name | { tool: string; description?: string })[];
}

export interface SettingsConfig<Fields extends SettingFields> {
  fields: Fields &
    NoInfer<{
      [Name in keyof Fields]: { default: ValueOf<Fields[Name]> } & NoStrayKeys<Fields[Name], SettingField>;
    }>;
  /** Settings that it leaves out are shown last. */
  layout?: readonly LayoutGroup<NoInfer<keyof Fields & string>>[];
  store: SettingsStore<NoInfer<SettingValues<Fields>>>;
  /** The tools are named "settings_read" and "settings_update" unless you say otherwise. */
  readTool?: ToolDetails & { name?: string };
  updateTool?: ToolDetails & { name?: string };
}

export const mapValues = <From, To>(
  record: Readonly<Record<string, From>>,
  map: (value: From, key: string) => To,
) => Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));

function itemOf(item: LayoutGroup<string>["items"][number]): SettingsGroup["items"][number] {
  if (typeof item === "string") return { kind: "property", property: item };
  const { tool, description, ...rest } = item;
  return { ...rest, ...defined<SettingsButton>({ kind: "tool", tool, description }) };
}

const groupOf = ({ title, items, ...rest }: LayoutGroup<string>): SettingsGroup => ({
  ...rest,
  kind: "group",
  title,
  items: items.map(itemOf),
});

/** What the read tool returns before anything is changed. */
export function defaultSettings(
  fields: SettingFields,
  layout: readonly LayoutGroup<string>[] | undefined,
): SettingsReadResult {
  const result: SettingsReadResult = {
    schema: {
      type: "object",
      properties: mapValues(fields, ({ default: _, ...schema }) => schema as SettingSchema),
    },
    values: mapValues(fields, (field) => field.default),
  };
  if (layout) result.layout = layout.map(groupOf);
  return result;
}

export const setKey = "set" satisfies keyof SettingsUpdateArguments;

/** The JSON Schema of the update tool's arguments. */
export function updateArgumentsSchema({ properties }: SettingsReadResult["schema"]): Record<string, unknown> {
  const constraints = mapValues(properties, ({ title: _, ...schema }) => schema);
  const set = { type: "object", properties: constraints, minProperties: 1, additionalProperties: false };
  return { type: "object", properties: { [setKey]: set }, required: [setKey], additionalProperties: false };
}
