import type { Setting, SettingButton, SettingsSheet } from "../../dev/panels.js";
import type { Field } from "../../dev/protocol/fields.js";
import type { SettingButton as Button, SettingControl } from "../settings/layout.js";
import type { SettingsPage } from "../settings/settings-page.js";

function controlOf({ setting }: SettingControl): Pick<Field, "control" | "choices"> {
  switch (setting.type) {
    case "boolean":
      return { control: "switch" };
    case "number":
    case "integer":
      return { control: "number" };
    case "string":
      return setting.enum
        ? { control: "choice", choices: setting.enum.map((value) => ({ value, title: value })) }
        : { control: "text" };
  }
}

function settingOf(settings: SettingsPage, control: SettingControl): Setting {
  const { property: name, setting } = control;
  return {
    field: { name, title: setting.title, description: setting.description, ...controlOf(control) },
    value: settings.values[name],
    save: (value) => settings.change({ [name]: value }),
  };
}

function buttonOf(settings: SettingsPage, { tool, title, description, opensApp }: Button): SettingButton {
  const { status, tooltip = "" } = settings.stateOf(tool) ?? {};
  // The tool may change the settings.
  async function run(): Promise<void> {
    await settings.press(tool);
    await settings.reload();
  }
  return {
    title,
    description,
    status: { text: status === "running" ? "Running…" : tooltip, failed: status === "failed" },
    command: { key: tool, label: opensApp ? "Open" : "Run", run },
  };
}

function itemOf(settings: SettingsPage, item: SettingControl | Button): Setting | SettingButton {
  switch (item.kind) {
    case "tool":
      return buttonOf(settings, item);
    case "property":
      return settingOf(settings, item);
  }
}

export const settingsSheet = (settings: SettingsPage, close: () => void): SettingsSheet => ({
  groups: settings.groups.map(({ title, items }) => ({
    title,
    items: items.map((item) => itemOf(settings, item)),
  })),
  close,
});
