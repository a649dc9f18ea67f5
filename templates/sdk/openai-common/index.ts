export type { Finding } from "../runtime/finding.js";
export {
  type AppToolMetadata,
  appToolMeta,
  type UiContents,
  type UiMetadata,
  type UiUri,
  uiContents,
} from "./app-metadata.js";
export {
  type BlockLabels,
  type ImageLabels,
  imageBlock,
  labelled,
  type TextLabels,
  textBlock,
} from "./content-blocks.js";
export {
  buildDeepLink,
  type DeepLink,
  type DeepLinkPlatform,
  type DeepLinkTarget,
  parseDeepLink,
} from "./deep-links.js";
export type { PatternOptions } from "./field-values.js";
export { checkFormAnswer } from "./form-answer.js";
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
export { lintMentions } from "./lint-mentions.js";
export { lintSettings, type SettingsLintOptions } from "./lint-settings.js";
export { lintSettingsTools } from "./lint-settings-tools.js";
export { lintTool } from "./lint-tool.js";
export { lintUiContents } from "./lint-ui.js";
export { checkSettingValues, type SettingValueOptions } from "./setting-values.js";
