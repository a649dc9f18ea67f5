export { ChatGPTHost, type ChatGPTOptions } from "./chatgpt-host.js";
export { ChatGPTView, type FileRequest } from "./chatgpt-view.js";
export type { Attachment } from "./conversation/attached-context.js";
export type {
  AttachmentGroup,
  ChatMessage,
  ComposerItem,
  OnboardingSkill,
  Thread,
} from "./conversation/thread.js";
export type { ListedEntrypoint } from "./entrypoints.js";
export { folderFiles } from "./files/folder-files.js";
export { type MemoryFilesOptions, memoryFiles } from "./files/memory-files.js";
export type { OpenedFileInfo } from "./files/opened-file.js";
export type { FileData, FileStore, StoredFile, StoredWrite, StoreOptions } from "./files/store.js";
export type { FieldChoice, ShownField, Upload } from "./forms/fields.js";
export type { FormAnswerer, PendingForm, Preview } from "./forms/pending-form.js";
export type { Origin as ViewOrigin } from "./instance.js";
export type { EntrypointType } from "./navigation.js";
export type { OnboardOptions } from "./onboarding.js";
export type { Plugin as ChatGPTPlugin } from "./options.js";
export type { PageModelContext, PageTool } from "./page-tools.js";
export type { SettingButton, SettingControl, SettingsSection } from "./settings/layout.js";
export type { ButtonState, SettingsPage } from "./settings/settings-page.js";
