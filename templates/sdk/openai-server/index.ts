export {
  exactNumberField,
  resourceField,
  resourceListField,
  resourceOption,
} from "../openai-common/form-fields.js";
export type { AppToolConfig, EntrypointArguments, EntrypointConfig } from "./app-tools.js";
export type { ServerErrorCode } from "./errors.js";
export { type ExtendedServer, extendServer } from "./extend-server.js";
export type { Answers, FormFields, FormOutcome, Question } from "./form-question.js";
export type { AskForm } from "./forms.js";
export { memorySettingsStore } from "./memory-store.js";
export type { Mention, MentionsConfig } from "./mentions.js";
export type { HostName } from "./named-hosts.js";
export { type FileOnDisk, type OpenedFileOptions, openedFile, resolveBeside } from "./opened-file.js";
export type { FormOptions, ServerOptions } from "./options.js";
export { lintPlugin } from "./plugin.js";
export type { Settings } from "./settings.js";
export type { SettingField, SettingFields, SettingsConfig, SettingValues } from "./settings-declaration.js";
export type { SettingsStore } from "./settings-store.js";
export type { RegisteredUi, UiConfig } from "./ui-resources.js";
