export {
  type AppToolMetadata,
  appToolMeta,
  type UiContents,
  type UiMetadata,
  type UiUri,
  uiContents,
} from "./app-metadata.js";
export type { PatternOptions } from "./field-values.js";
export type { Finding } from "./finding.js";
export { allowsUploads, answerRule, checkFormAnswer } from "./form-answer.js";
export {
  type ExactNumber,
  exactNumberField,
  resourceField,
  resourceListField,
  resourceOption,
} from "./form-fields.js";
export type { Frozen } from "./frozen.js";
export { lintForm } from "./lint-form.js";
export { lintManifest, type PluginManifest } from "./lint-manifest.js";
export { lintMentionResult, lintMentions, mentionToolOf } from "./lint-mentions.js";
export { lintSettings, type SettingsLintOptions, withKnownLayout } from "./lint-settings.js";
export { lintSettingsTools } from "./lint-settings-tools.js";
export {
  declaredEntrypoints,
  entrypointKinds,
  entrypointsOf,
  lintEntrypoint,
  lintTool,
  lintToolUi,
  type OpenableEntrypoint,
} from "./lint-tool.js";
export { lintUiContents } from "./lint-ui.js";
export { checkSettingValues, type SettingValueOptions } from "./setting-values.js";
export { argumentRefusal } from "./tool-facts.js";
