// What the simulated ChatGPT shares with the SDK. It is no public API, and may change in any release.
export { isBackground, repeatsStructuredContent } from "../openai-common/content-blocks.js";
export * from "../openai-common/content-support.js";
export { allowsUploads, answerRule } from "../openai-common/form-answer.js";
export { lintMentionResult, mentionToolOf } from "../openai-common/lint-mentions.js";
export { withKnownLayout } from "../openai-common/lint-settings.js";
export {
  declaredEntrypoints,
  entrypointKinds,
  entrypointsOf,
  lintEntrypoint,
  lintToolUi,
  type OpenableEntrypoint,
} from "../openai-common/lint-tool.js";
export { hasExtension } from "../openai-common/platform-support.js";
export { deepLinkScheme } from "../openai-common/deep-links.js";
export { defined } from "../openai-common/defined.js";
