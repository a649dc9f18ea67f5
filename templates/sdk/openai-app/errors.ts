import type { RuleName } from "../openai/rules.js";
import { ExtensionError } from "../runtime/errors.js";

/** The codes that the OpenAI client adds to `AppErrorCode`. */
export type OpenaiErrorCode =
  "unsupported-content" | "not-opened-file" | "not-writable" | "no-etag" | "not-text" | "too-large";

export const refusal = (code: OpenaiErrorCode, message: string, rule?: RuleName, cause?: unknown) =>
  new ExtensionError(code, message, { rule, cause });
