export type { BlockLabels, ImageLabels, TextLabels } from "../openai-common/content-blocks.js";
export { imageBlock, labelled, textBlock } from "../openai-common/content-blocks.js";
export type { Content } from "./conversation.js";
export type { OpenaiErrorCode } from "./errors.js";
export type { FileContents } from "./file-contents.js";
export { fileDraft } from "./file-draft.js";
export type { FileData, FileHandle, WriteCondition } from "./opened-file.js";
export type { WebTool } from "./web-mcp.js";
