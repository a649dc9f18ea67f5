// Modules that need an official MCP package stay out, so that this entry point has no dependency.
export * from "./descriptors.js";
export * from "./errors.js";
export * from "./finding.js";
export * from "./issue.js";
export * from "./slot-access.js";
export * from "./formats.js";
export { codePointLength, isMultipleOf } from "./measures.js";
export type { SafeParseResult, TypeSchema } from "./standard-schema.js";
export { parseTolerantly } from "./tolerant.js";
export { fromBase64, toBase64 } from "./base64.js";
export { anyResult } from "./any-result.js";
export { canonicalJson } from "./canonical-json.js";
export { KeyedQueue } from "./keyed-queue.js";
export { existsIn } from "./versions.js";
export * from "./tool-input.js";
export { documentOf, lintListedResource } from "./ui-document.js";
export * from "./listed-tools.js";
